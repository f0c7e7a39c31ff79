wits_program(nav2 FOLDERS . LINK wits::formats)

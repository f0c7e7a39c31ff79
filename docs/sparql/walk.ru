PREFIX : <http://example.org/>
DELETE { :worker :at ?here }
INSERT { :worker :at ?there }
WHERE { :worker :at ?here . ?here :nextTo ?there }

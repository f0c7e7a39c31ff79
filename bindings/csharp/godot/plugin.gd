@tool
extends EditorPlugin


func _enable_plugin() -> void:
	add_autoload_singleton("WitsWorld", "res://addons/wits/WitsWorld.cs")


func _disable_plugin() -> void:
	remove_autoload_singleton("WitsWorld")

extends Node
## Add this script as an autoload, and the Tickwood editor on this computer can debug every BeehaveTree.
## A release build neither loads nor does any more than this.

const _PORT_SETTING := "tickwood/live_port"
const _DEFAULT_PORT := 7420


# An autoload is ready only after the first scene has entered the tree, which is too late.
func _enter_tree() -> void:
	if OS.is_debug_build():
		var link: GDScript = load(get_script().resource_path.get_base_dir().path_join("link.gd"))
		add_child(link.new(ProjectSettings.get_setting(_PORT_SETTING, _DEFAULT_PORT)))

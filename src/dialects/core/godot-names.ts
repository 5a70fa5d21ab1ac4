/**
 * What a parameter would hide in a character's script: the properties of Godot's bodies and areas, their one-word
 * methods and signals, and GDScript's one-word functions.
 */
export const GODOT_NAMES = `
  angular_damp angular_damp_mode angular_damp_space_override angular_velocity atr audio_bus_name
  audio_bus_override auto_translate_mode axis_lock_angular_x axis_lock_angular_y axis_lock_angular_z
  axis_lock_linear_x axis_lock_linear_y axis_lock_linear_z basis call callv can_sleep center_of_mass
  center_of_mass_mode clip_children collision_layer collision_mask collision_priority connect constant_force
  constant_torque contact_monitor continuous_cd custom_integrator disable_mode disconnect draw duplicate
  editor_description floor_block_on_wall floor_constant_speed floor_max_angle floor_snap_length
  floor_stop_on_slope free freeze freeze_mode get global_basis global_position global_rotation
  global_rotation_degrees global_scale global_skew global_transform gravity gravity_direction gravity_point
  gravity_point_center gravity_point_unit_distance gravity_scale gravity_space_override hidden hide inertia
  input_capture_on_drag input_pickable input_ray_pickable light_mask linear_damp linear_damp_mode
  linear_damp_space_override linear_velocity lock_rotation mass material max_contacts_reported max_slides
  modulate monitorable monitoring motion_mode multiplayer name notification orthonormalize owner
  physics_interpolation_mode physics_material_override platform_floor_layers platform_on_leave
  platform_wall_layers position priority process_mode process_physics_priority process_priority
  process_thread_group process_thread_group_order process_thread_messages quaternion ready renamed reparent
  reverb_bus_amount reverb_bus_enabled reverb_bus_name reverb_bus_uniformity rotate rotation
  rotation_degrees rotation_edit_mode rotation_order rpc safe_margin scale scene_file_path self_modulate set
  show show_behind_parent skew sleeping slide_on_ceiling texture_filter texture_repeat top_level tr
  transform translate unique_name_in_owner up_direction use_parent_material velocity visibility_layer
  visibility_parent visible wall_min_slide_angle wind_attenuation_factor wind_force_magnitude
  wind_source_path y_sort_enabled z_as_relative z_index script abs acos asin atan ceil char clamp convert
  cos ease exp floor fmod hash len lerp load log max min ord pingpong pow print randf randi randomize range
  remap round seed sign sin smoothstep snapped sqrt str tan typeof weakref wrap
`
  .trim()
  .split(/\s+/);

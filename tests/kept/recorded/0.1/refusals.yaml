serve: {paths: [Shop.groupproj], home: <root>/home}
steps:
  no compiler:
    project_compile: {project: Till}
    gives:
      refused: "no_compiler"
  a handler whose name a field has:
    form_event_handler_create: {file: Main.pas, component: NameEdit, event: OnClick, method: Panel}
    gives:
      refused: "invalid_argument"
  a handler that would hide a class:
    form_event_handler_create: {file: Main.pas, component: NameEdit, event: OnClick, method: TButton}
    gives:
      refused: "name_clash"
  a component whose name another has:
    form_component_set_property: {file: Main.pas, component: NameEdit, property: Name, value: Panel}
    gives:
      refused: "already_exists"
  the root is not deleted:
    form_component_delete: {file: Main.pas, component: MainForm}
    gives:
      refused: "read_only"
  a form name that is taken:
    form_unit_create: {file: Second.pas, form_name: MainForm}
    gives:
      refused: "already_exists"
  a unit name that is taken:
    unit_create: {file: other/Prices.pas}
    gives:
      refused: "already_exists"
  a file that is no member:
    project_file_remove: {file: data/notes.txt}
    gives:
      refused: "not_found"
  an unknown resource:
    project_resource_remove: {resource_type: RCDATA, resource_id: NONE}
    gives:
      refused: "not_found"
  a unit is not renamed:
    code_rename: {file: src/Shapes.pas, line: 6, character: 2, new_name: Costs}
    gives:
      refused: "unsupported"
  a line past the end:
    file_read: {file: Main.pas, start_line: 999}
    gives:
      refused: "invalid_argument"
  an unknown encoding:
    file_read: {file: src/Labels.pas, encoding: klingon}
    gives:
      refused: "invalid_argument"
  a folder that is none:
    directory_files_list: {directory: Main.pas}
    gives:
      refused: "not_found"
  a hash for a file that is missing:
    file_write: {file: Gone.txt, content: a, expected_sha256: "0000000000000000000000000000000000000000000000000000000000000000", save: true}
    gives:
      refused: "hash_conflict"
  read ANSI as UTF-8:
    file_read: {file: src/Labels.pas, encoding: utf-8, start_line: 8, end_line: 8}
    ignore: [code_page]
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 12;\r\n"
      source: "disk"
      modified: false
      encoding: "utf-8"
      line_ending: "crlf"
      sha256: "8470a885788eba7dfa9c7ee141e0a9ce9609ccf3ef329a257489887afc81212a"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 15
      original_characters: 124
      start_line: 8
      end_line: 8
      total_lines: 12
      next_line: 9
      read_only_reference: false
  UTF-8 is not added to it:
    file_edit: {file: src/Labels.pas, encoding: utf-8, expected_sha256: $sha256, edits: [{old_text: "'Net'", new_text: "'Maß'"}], save: true}
    gives:
      refused: "ambiguous_encoding"
  an index:
    project_index_build: {wait_ms: 35000}
    ignore: [processed_files, total_files, updated_files]
    gives:
      request_id: "<str>"
      scope: "group"
      database: "<str>"
      identity: "<str>"
      state: "completed"
      running: false
      started_at: "<time>"
      finished_at: "<time>"
      skipped_files: 0
      error_count: 0
      errors: []
      errors_has_more: false
      error_details_omitted: false
  the group loses a project:
    put: [Shop.groupproj, '<Project><ItemGroup><Projects Include="shop\Shop.dproj"/></ItemGroup></Project>']
  the index is outdated:
    symbols_search: {query: Total}
    gives:
      refused: "index_outdated"
  a broken project file:
    put: [shop/Shop.dproj, <Project><PropertyGroup>]
  its options cannot be read:
    project_options_read: {}
    gives:
      refused: "invalid_project"
  broken settings:
    put: [home/settings.toml, "port = = 1"]
  they stop the work:
    file_read: {file: Main.pas}
    gives:
      refused: "invalid_settings"
  settings of a later release:
    put: [home/settings.toml, "version = 99"]
  they stop it too:
    file_read: {file: Main.pas}
    gives:
      refused: "newer_format"

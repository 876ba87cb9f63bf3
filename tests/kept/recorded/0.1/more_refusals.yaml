serve: {paths: [shop/Shop.dproj]}
steps:
  a resource whose file is missing:
    project_resource_add: {resource_type: RCDATA, resource_id: LOGO, file: data/gone.bin}
    gives:
      refused: "not_found"
  a change of the active configuration:
    project_option_set: {configuration: active, platform: "", name: DCC_Define, value: A}
    gives:
      refused: "invalid_argument"
  an unknown platform:
    project_options_read: {platform: Amiga}
    gives:
      refused: "invalid_argument"
  an unknown ancestor:
    form_unit_create: {file: Child.pas, ancestor_name: TNothing}
    gives:
      refused: "invalid_argument"
  a project name that is no identifier:
    project_create: {name: 1st, directory: <root>/first}
    gives:
      refused: "invalid_argument"
  a file that is no project:
    project_open: {file: data/notes.txt}
    gives:
      refused: "invalid_argument"
  an unknown request:
    project_open: {request_id: none}
    gives:
      refused: "not_found"
  an unknown extension:
    project_tool_call: {extension: nobody, tool: own.add, arguments: {}}
    gives:
      refused: "unknown_tool"
  an extension's argument of the wrong type:
    project_tool_call: {extension: own, tool: own.add, arguments: {a: one}}
    gives:
      refused: "invalid_argument"
  an outline of what is no source:
    code_outline: {file: data/notes.txt}
    gives:
      refused: "invalid_argument"
  a position at no name:
    code_references: {file: src/Prices.pas, line: 2, character: 0}
    gives:
      refused: "not_found"
  a unit without a form:
    form_designer_inspect: {file: src/Prices.pas}
    gives:
      refused: "not_found"
  an unknown parent:
    form_component_move: {file: Main.pas, component: Note, parent: Nothing}
    gives:
      refused: "not_found"
  no output yet:
    project_output: {}
    gives:
      refused: "not_found"
  an unknown evaluation:
    debugger_evaluation_status: {request_id: none}
    gives:
      refused: "not_found"
  an unknown job:
    job_cancel: {job_id: none}
    gives:
      refused: "not_found"
  no Delphi to index:
    project_index_build: {scope: getit}
    gives:
      refused: "not_found"
  a broken configuration of Codex:
    put: [~/.codex/config.toml, "= ="]
  it is not registered there:
    codex_register: {}
    gives:
      refused: "tool_failed"

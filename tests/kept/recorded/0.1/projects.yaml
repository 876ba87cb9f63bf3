serve: {paths: [Shop.groupproj]}
steps:
  projects:
    projects_list: {}
    ignore: [index, indexes]
    gives:
      projects:
      - {"name": "Shop", "file": "<root>/shop/Shop.dproj", "directory": "<root>/shop", "active": true, "configuration": "Debug", "platform": "Win32", "output_type": "EXE", "project_type": "Application", "application_type": "Application", "framework_type": "VCL", "target_name": "Shop.exe", "target_file": "<root>/shop/Win32/Debug/Shop.exe", "project_version": "20.1", "code_page": 1252, "package": null}
      - {"name": "Till", "file": "<root>/till/Till.dpr", "directory": "<root>/till", "active": false, "configuration": null, "platform": null, "output_type": "EXE", "project_type": null, "application_type": null, "framework_type": null, "target_name": null, "target_file": null, "project_version": null, "code_page": null, "package": null}
      project_group: "<root>/Shop.groupproj"
  context:
    project_context: {}
    gives:
      project: "<root>/shop/Shop.dproj"
      name: "Shop"
      directory: "<root>/shop"
      main_source: "<root>/shop/Shop.dpr"
      personality: "Delphi.Personality.12"
      project_type: "Application"
      application_type: "Application"
      framework_type: "VCL"
      configuration: "Debug"
      platform: "Win32"
      target_name: "Shop.exe"
      target_file: "<root>/shop/Win32/Debug/Shop.exe"
      project_guid: "<str>"
      configurations: ["Debug", "Release"]
      supported_platforms: ["Win32", "Win64"]
      module_count: 4
      active_build_configuration: "Debug"
      compiler_options: {"defines": ["DEBUG"], "unit_search_path": ["src"], "namespaces": ["Winapi", "System.Win", "Data.Win", "Datasnap.Win", "Web.Win", "Soap.Win", "Xml.Win", "Bde", "System", "Xml", "Data", "Datasnap", "Web", "Soap"], "include_path": [], "library_path": [], "unit_aliases": [], "runtime_packages": [], "exe_output": ".\\Win32\\Debug", "dcu_output": ".\\Win32\\Debug", "bpl_output": null, "dcp_output": null}
      files: ["<root>/shop/Shop.dpr", "<root>/shop/Main.pas", "<root>/shop/Main.dfm", "<root>/shop/src/Prices.pas", "<root>/shop/src/Labels.pas", "<root>/shop/src/Shapes.pas"]
      file_count: 6
      files_truncated: false
  a new unit:
    unit_create: {file: src/Stock.pas}
    gives:
      project: "<root>/shop/Shop.dproj"
      file: "<root>/shop/src/Stock.pas"
      saved: true
      entry_id: 1
      created: true
  its text:
    disk: shop/src/Stock.pas
    gives:
      bytes: "ï»¿unit Stock;\r\n\r\ninterface\r\n\r\nimplementation\r\n\r\nend.\r\n"
  a unit that exists:
    unit_create: {file: src/Prices.pas}
    gives:
      refused: "already_exists"
  a new form:
    form_unit_create: {file: Order.pas}
    gives:
      project: "<root>/shop/Shop.dproj"
      file: "<root>/shop/Order.pas"
      saved: true
      entry_id: 2
      created: true
      form_file: "<root>/shop/Order.dfm"
      form_name: "Form1"
      ancestor: "TForm"
  the form's text:
    disk: shop/Order.dfm
    gives:
      bytes: "object Form1: TForm1\r\n  Left = 0\r\n  Top = 0\r\n  Caption = 'Form1'\r\n  ClientHeight = 441\r\n  ClientWidth = 624\r\n  Color = clBtnFace\r\nend\r\n"
  the main source:
    disk: shop/Shop.dpr
    gives:
      bytes: "program Shop;\r\n\r\nuses\r\n  Forms,\r\n  Main in 'Main.pas' {MainForm},\r\n  Prices in 'src\\Prices.pas',\r\n  Labels in 'src\\Labels.pas',\r\n  Shapes in 'src\\Shapes.pas',\r\n  Stock in 'src\\Stock.pas',\r\n  Order in 'Order.pas' {Form1};\r\n\r\nbegin\r\n  Application.CreateForm(TMainForm, MainForm);\r\n  Application.Run;\r\nend.\r\n"
  a member goes:
    project_file_remove: {file: src/Stock.pas}
    gives:
      project: "<root>/shop/Shop.dproj"
      file: "<root>/shop/src/Stock.pas"
      saved: true
      entry_id: 3
      removed: true
      diff: "--- a/Shop.dproj\n+++ b/Shop.dproj\n@@ -83,7 +83,6 @@\n         <DCCReference Include=\"src\\Prices.pas\"/>\n         <DCCReference Include=\"src\\Labels.pas\"/>\n         <DCCReference Include=\"src\\Shapes.pas\"/>\n-        <DCCReference Include=\"src\\Stock.pas\"/>\n         <DCCReference Include=\"Order.pas\">\n             <Form>Form1</Form>\n             <FormType>dfm</FormType>\n--- a/Shop.dpr\n+++ b/Shop.dpr\n@@ -6,7 +6,6 @@\n   Prices in 'src\\Prices.pas',\n   Labels in 'src\\Labels.pas',\n   Shapes in 'src\\Shapes.pas',\n-  Stock in 'src\\Stock.pas',\n   Order in 'Order.pas' {Form1};\n \n begin\n"
  its file stays:
    disk: shop/src/Stock.pas
    gives:
      bytes: "ï»¿unit Stock;\r\n\r\ninterface\r\n\r\nimplementation\r\n\r\nend.\r\n"
  a new project:
    project_create: {name: Demo, directory: <root>/demo}
    gives:
      requested_file: "<root>/demo/Demo.dpr"
      project_file: "<root>/demo/Demo.dproj"
      created: true
      saved: true
      close_others: false
      project_group_file: "<root>/Shop.groupproj"
      unnamed: false
      main_unit_file: null
      main_form_file: null
      main_form_name: null
      entry_id: 4
  its main source:
    disk: demo/Demo.dpr
    gives:
      bytes: "program Demo;\r\n\r\n{$APPTYPE CONSOLE}\r\n\r\nuses\r\n  SysUtils;\r\n\r\nbegin\r\n  try\r\n  except\r\n    on E: Exception do\r\n    begin\r\n      Writeln(E.ClassName, ': ', E.Message);\r\n      ExitCode := 1;\r\n    end;\r\n  end;\r\nend.\r\n"
  it is active:
    project_context: {include_files: false}
    gives:
      project: "<root>/demo/Demo.dproj"
      name: "Demo"
      directory: "<root>/demo"
      main_source: "<root>/demo/Demo.dpr"
      personality: "Delphi.Personality.12"
      project_type: "Application"
      application_type: "Console"
      framework_type: "None"
      configuration: "Debug"
      platform: "Win32"
      target_name: "Demo.exe"
      target_file: "<root>/demo/Win32/Debug/Demo.exe"
      project_guid: "<str>"
      configurations: ["Debug", "Release"]
      supported_platforms: ["Win32", "Win64"]
      module_count: 0
      active_build_configuration: "Debug"
      compiler_options: {"defines": ["DEBUG"], "unit_search_path": [], "namespaces": ["Winapi", "System.Win", "Data.Win", "Datasnap.Win", "Web.Win", "Soap.Win", "Xml.Win", "System", "Xml", "Data", "Datasnap", "Web", "Soap"], "include_path": [], "library_path": [], "unit_aliases": [], "runtime_packages": [], "exe_output": ".\\Win32\\Debug", "dcu_output": ".\\Win32\\Debug", "bpl_output": null, "dcp_output": null}
      files: null
      file_count: 1
      files_truncated: false
  a name that the group has:
    project_create: {name: Demo, directory: <root>/demo}
    gives:
      refused: "already_exists"
  activate:
    project_activate: {project: Till}
    gives:
      project: "<root>/till/Till.dpr"
      previous_project: "<root>/demo/Demo.dproj"
      activated: true
  open a Lazarus project:
    project_open: {file: <root>/clock/Clock.lpi}
    ignore: [status, phase, finished, opened, already_open, sdk_pending, replaced_group, project_group_file]
    gives:
      request_id: "<str>"
      file: "<root>/clock/Clock.lpi"
      close_others: false
      save_prompts_possible: false
      timeout_cancels: false
      deduplicated: false
  it is open:
    project_open: {request_id: $request_id}
    until: {finished: true}
    gives:
      request_id: "<str>"
      status: "completed"
      phase: null
      finished: true
      file: "<root>/clock/Clock.lpi"
      close_others: false
      opened: true
      already_open: false
      replaced_group: false
      project_group_file: "<root>/Shop.groupproj"
      sdk_pending: false
      save_prompts_possible: false
      timeout_cancels: false
      deduplicated: false
  its members:
    project_files_list: {}
    gives:
      files: ["<root>/clock/Clock.lpr"]
      truncated: false
      next_offset: null
  it is UTF-8:
    file_read: {file: Clock.lpr}
    gives:
      file: "<root>/clock/Clock.lpr"
      content: "program Clock;\n\n{$mode objfpc}\n\nuses\n  SysUtils;\n\nbegin\n  Writeln('Größe');\nend.\n"
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      line_ending: "lf"
      sha256: "70aeac569cd9060cad0a91a1216b416843e90fcd376ac970d11caa52f69f97c9"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 81
      original_characters: 81
      start_line: 1
      end_line: 10
      total_lines: 10
      next_line: null
      read_only_reference: false
  it has no Delphi options:
    project_option_set: {configuration: Debug, platform: "", name: DCC_Define, value: A}
    gives:
      refused: "unsupported"
  the user's tools:
    project_tools_list: {}
    gives:
      project: "<root>/clock/Clock.lpi"
      extensions:
      - {"name": "own", "title": "Own tools", "version": "<str>", "tools": [{"name": "own.add", "read_only": true, "input_schema": {"type": "object", "properties": {"a": {"type": "integer"}, "b": {"type": "integer", "default": 1}}, "required": ["a"], "additionalProperties": false}}, {"name": "own.wait", "read_only": false, "input_schema": {"type": "object", "properties": {"file": {"type": "string"}, "fails": {"type": "boolean", "default": false}}, "required": ["file"], "additionalProperties": false}}]}
      read_only: true
  one of them:
    project_tool_call: {extension: own, tool: own.add, arguments: {a: 2}}
    gives:
      result: 3
  what needs an IDE:
    ui_message_box: {message: Hello}
    gives:
      refused: "unsupported"

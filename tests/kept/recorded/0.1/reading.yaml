serve: {paths: [Shop.groupproj], references: [<root>/library]}
steps:
  status:
    ide_status: {}
    ignore: [index, indexes]
    gives:
      name: "DAI"
      display_name: "Delphi AI"
      version: "<str>"
      enabled: true
      active: true
      backend: "headless"
      ide_state: "none"
      ide_name: null
      ide_version: null
      ide_architecture: null
      ide_process_id: null
      ide_executable: null
      ide_registry_key: null
      package_file: null
      port: "<int>"
      configured_port: 0
      server_name: "dai"
      launcher_server: "dai_start"
      connection_scope: "shared"
      own_workspace: false
      project_group: "<root>/Shop.groupproj"
      active_project: "<root>/shop/Shop.dproj"
      unsaved_files: []
      parked_files: []
      activity: "idle"
      thread_id: "test"
      transport_session_id: null
      permissions: {"reference_read": "always", "ide_options": "always", "project_read": "always", "project_write": "always", "compile": "always", "execute": "always"}
      lifecycle_control: {"allowed": true, "reason": "enabled", "scope": "windows_user"}
  a unit is cut before its implementation:
    file_read: {file: src/Prices.pas}
    gives:
      file: "<root>/shop/src/Prices.pas"
      content: "unit Prices;\r\n\r\ninterface\r\n\r\nconst\r\n  { € 😀 } TaxPercent = 19;\r\n\r\ntype\r\n  TCents = Int64;\r\n  TState = (stOpen, stPaid);\r\n\r\n  TPrice = class\r\n  private\r\n    FNet: TCents;\r\n  protected\r\n    function Tax: TCents; virtual;\r\n  public\r\n    /// <summary>What the customer pays.</summary>\r\n    function Total: TCents;\r\n  published\r\n    property Net: TCents read FNet write FNet;\r\n  end;\r\n\r\nfunction Half(Amount: TCents): TCents;\r\n\r\n"
      source: "disk"
      modified: false
      encoding: "utf-8-bom"
      code_page: 65001
      line_ending: "crlf"
      sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: true
      content_complete: false
      truncated: false
      view_characters: 425
      original_characters: 695
      start_line: 1
      end_line: 25
      total_lines: 43
      next_line: 26
      read_only_reference: false
  the whole unit:
    file_read: {file: src/Prices.pas, interfaces_only: false}
    gives:
      file: "<root>/shop/src/Prices.pas"
      content: "unit Prices;\r\n\r\ninterface\r\n\r\nconst\r\n  { € 😀 } TaxPercent = 19;\r\n\r\ntype\r\n  TCents = Int64;\r\n  TState = (stOpen, stPaid);\r\n\r\n  TPrice = class\r\n  private\r\n    FNet: TCents;\r\n  protected\r\n    function Tax: TCents; virtual;\r\n  public\r\n    /// <summary>What the customer pays.</summary>\r\n    function Total: TCents;\r\n  published\r\n    property Net: TCents read FNet write FNet;\r\n  end;\r\n\r\nfunction Half(Amount: TCents): TCents;\r\n\r\nimplementation\r\n\r\nfunction TPrice.Tax: TCents;\r\nbegin\r\n  { 😀 ä } Result := FNet * TaxPercent div 100;\r\nend;\r\n\r\nfunction TPrice.Total: TCents;\r\nbegin\r\n  Result := Net + Tax;\r\nend;\r\n\r\nfunction Half(Amount: TCents): TCents;\r\nbegin\r\n\tResult := Amount div 2;\r\nend;\r\n\r\nend.\r\n"
      source: "disk"
      modified: false
      encoding: "utf-8-bom"
      code_page: 65001
      line_ending: "crlf"
      sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 695
      original_characters: 695
      start_line: 1
      end_line: 43
      total_lines: 43
      next_line: null
      read_only_reference: false
  lines count from 1, and both ends are included:
    file_read: {file: src/Prices.pas, start_line: 30, end_line: 31}
    gives:
      file: "<root>/shop/src/Prices.pas"
      content: "  { 😀 ä } Result := FNet * TaxPercent div 100;\r\nend;\r\n"
      source: "disk"
      modified: false
      encoding: "utf-8-bom"
      code_page: 65001
      line_ending: "crlf"
      sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 55
      original_characters: 695
      start_line: 30
      end_line: 31
      total_lines: 43
      next_line: 32
      read_only_reference: false
  characters are UTF-16 units:
    file_read: {file: data/notes.txt, maximum_characters: 16}
    gives:
      file: "<root>/shop/data/notes.txt"
      content: "one ä\ntwo 😀 two"
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      line_ending: "lf"
      sha256: "b41707324a0e69f1ef7bbb146abe922deef12b6f5a13b829e68f5cc358792d6e"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: false
      truncated: true
      view_characters: 22
      original_characters: 22
      start_line: 1
      end_line: 2
      total_lines: 3
      next_line: 2
      read_only_reference: false
  reading on:
    file_read: {file: data/notes.txt, start_line: $next_line}
    gives:
      file: "<root>/shop/data/notes.txt"
      content: "two 😀 two\nthree"
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      line_ending: "lf"
      sha256: "b41707324a0e69f1ef7bbb146abe922deef12b6f5a13b829e68f5cc358792d6e"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 16
      original_characters: 22
      start_line: 2
      end_line: 3
      total_lines: 3
      next_line: null
      read_only_reference: false
  the project's code page:
    file_read: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe €';\r\n  NetLabel = 'Net';\r\n  Width = 12;\r\n\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "bb500f86adb3959795e2b12c62e2c02c0e9cf16398d3a1cf69deb3db7b9406fe"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: true
      content_complete: false
      truncated: false
      view_characters: 100
      original_characters: 124
      start_line: 1
      end_line: 9
      total_lines: 12
      next_line: 10
      read_only_reference: false
  a UTF-16 file:
    file_read: {file: data/wide.txt}
    gives:
      file: "<root>/shop/data/wide.txt"
      content: "Wide Größe\r\n"
      source: "disk"
      modified: false
      encoding: "utf-16le-bom"
      code_page: 1200
      line_ending: "crlf"
      sha256: "b8faae0ff4d09e2620544587de37a4bc6cd8e4c2477ac79f31539eeba037a6e5"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 12
      original_characters: 12
      start_line: 1
      end_line: 1
      total_lines: 1
      next_line: null
      read_only_reference: false
  the call's code page:
    file_read: {file: data/russian.txt, encoding: "1251"}
    gives:
      file: "<root>/shop/data/russian.txt"
      content: "Привет\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1251
      line_ending: "crlf"
      sha256: "e6ca0a6f8c2ece503b28aa19c0269d50c0abe6662fa6b68e6de81f26838734f7"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 8
      original_characters: 8
      start_line: 1
      end_line: 1
      total_lines: 1
      next_line: null
      read_only_reference: false
  a binary file:
    file_read: {file: data/logo.bin}
    gives:
      refused: "binary_file"
  a missing file:
    file_read: {file: Missing.pas}
    gives:
      refused: "not_found"
  a file of no project:
    file_read: {file: <root>/clock/Clock.lpr}
    gives:
      refused: "outside_workspace"
  a line range that runs backwards:
    file_read: {file: src/Prices.pas, start_line: 5, end_line: 2}
    gives:
      refused: "invalid_argument"
  an unknown argument:
    file_read: {file: src/Prices.pas, colour: red}
    gives:
      refused: "invalid_argument"
  an unknown tool:
    file_reed: {}
    gives:
      refused: "unknown_tool"
  reference roots:
    reference_roots_list: {}
    gives:
      roots:
      - {"directory": "<root>/library", "alias": null, "exists": true, "always_readable": false, "read_only": true}
  reference files:
    reference_files_list: {directory: <root>/library, search_pattern: "*.pas"}
    gives:
      files: ["<root>/library/Lib.pas"]
      truncated: false
      next_offset: null
  a reference file:
    reference_file_read: {file: <root>/library/Lib.pas}
    gives:
      file: "<root>/library/Lib.pas"
      content: "unit Lib;\r\n\r\ninterface\r\n\r\nfunction Shared: Integer;\r\n\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "3a26c19cc9459830387263f8ebd3ec97b872cae069926b85d20032ae61dba868"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: true
      content_complete: false
      truncated: false
      view_characters: 55
      original_characters: 137
      start_line: 1
      end_line: 6
      total_lines: 14
      next_line: 7
      read_only_reference: true
  a reference file is not written:
    file_edit: {file: <root>/library/Lib.pas, expected_sha256: $sha256, edits: [{old_text: ":= 1", new_text: ":= 2"}], save: true}
    gives:
      refused: "read_only"
  members:
    project_files_list: {}
    gives:
      files: ["<root>/shop/Shop.dpr", "<root>/shop/Main.pas", "<root>/shop/Main.dfm", "<root>/shop/src/Prices.pas", "<root>/shop/src/Labels.pas", "<root>/shop/src/Shapes.pas"]
      truncated: false
      next_offset: null
  a page of members:
    project_files_list: {maximum_count: 2, offset: 1}
    gives:
      files: ["<root>/shop/Main.pas", "<root>/shop/Main.dfm"]
      truncated: true
      next_offset: 3
  members of another project:
    project_files_list: {project: Till}
    gives:
      files: ["<root>/till/Till.dpr"]
      truncated: false
      next_offset: null
  an unknown project:
    project_files_list: {project: Nothing}
    gives:
      refused: "no_project"
  the project's folder:
    project_directory_files_list: {}
    gives:
      files: ["<root>/shop/Main.dfm", "<root>/shop/Main.pas", "<root>/shop/Shop.dpr", "<root>/shop/Shop.dproj", "<root>/shop/data/logo.bin", "<root>/shop/data/notes.txt", "<root>/shop/data/russian.txt", "<root>/shop/data/wide.txt", "<root>/shop/src/Labels.pas", "<root>/shop/src/Limits.inc", "<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      truncated: false
      next_offset: null
  without subfolders:
    project_directory_files_list: {recursive: false, search_pattern: "*.PAS"}
    gives:
      files: ["<root>/shop/Main.pas"]
      truncated: false
      next_offset: null
  a page of a folder:
    directory_files_list: {directory: src, maximum_count: 2}
    gives:
      files: ["<root>/shop/src/Labels.pas", "<root>/shop/src/Limits.inc"]
      truncated: true
      next_offset: 2
  the next page:
    directory_files_list: {directory: src, maximum_count: 2, offset: $next_offset}
    gives:
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      truncated: false
      next_offset: null
  by name:
    directory_files_list: {directory: src, filename_regex: "^l"}
    gives:
      files: ["<root>/shop/src/Labels.pas", "<root>/shop/src/Limits.inc"]
      truncated: false
      next_offset: null
  by content, in whole files:
    directory_files_list: {directory: src, content_query: "amount DIV"}
    gives:
      files: ["<root>/shop/src/Prices.pas"]
      truncated: false
      next_offset: null
  by content, with case:
    directory_files_list: {directory: src, content_query: "amount DIV", case_sensitive: true}
    gives:
      files: []
      truncated: false
      next_offset: null
  by a regex:
    directory_files_list: {directory: src, content_query: "Gr..e", content_use_regex: true}
    gives:
      files: ["<root>/shop/src/Labels.pas"]
      truncated: false
      next_offset: null
  the projects as a resource:
    resource: dai://projects
    ignore: [index, indexes]
    gives:
      projects:
      - {"name": "Shop", "file": "<root>/shop/Shop.dproj", "directory": "<root>/shop", "active": true, "configuration": "Debug", "platform": "Win32", "output_type": "EXE", "project_type": "Application", "application_type": "Application", "framework_type": "VCL", "target_name": "Shop.exe", "target_file": "<root>/shop/Win32/Debug/Shop.exe", "project_version": "20.1", "code_page": 1252, "package": null}
      - {"name": "Till", "file": "<root>/till/Till.dpr", "directory": "<root>/till", "active": false, "configuration": null, "platform": null, "output_type": "EXE", "project_type": null, "application_type": null, "framework_type": null, "target_name": null, "target_file": null, "project_version": null, "code_page": null, "package": null}
      project_group: "<root>/Shop.groupproj"

serve: {paths: [shop/Shop.dproj]}
steps:
  configurations:
    project_options_configurations: {}
    gives:
      project: "<root>/shop/Shop.dproj"
      active_configuration: "Debug"
      active_platform: "Win32"
      configurations:
      - {"key": "Base", "name": "Base", "platform": null, "parent": null}
      - {"key": "Base_Win32", "name": "Base", "platform": "Win32", "parent": "Base"}
      - {"key": "Base_Win64", "name": "Base", "platform": "Win64", "parent": "Base"}
      - {"key": "Cfg_1", "name": "Debug", "platform": null, "parent": "Base"}
      - {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      - {"key": "Cfg_2", "name": "Release", "platform": null, "parent": "Base"}
      platforms: ["Win32", "Win64"]
  the active configuration's values:
    project_options_read: {names: [DCC_Define, DCC_RemoteDebug, DCC_CodePage]}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      options:
      - {"name": "DCC_Define", "effective_value": "DEBUG", "has_local_value": false, "local_value": null, "inherited_value": "DEBUG", "merged": true, "origin": "inherited", "origin_configuration": "Cfg_1", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_1", "value": "DEBUG", "merged": true, "scope": "configuration", "option_set": null}]}
      - {"name": "DCC_RemoteDebug", "effective_value": "false", "has_local_value": true, "local_value": "false", "inherited_value": "true", "merged": false, "origin": "local", "origin_configuration": "Cfg_1_Win32", "source_resolution": "local", "provenance_scope": "platform", "sources": [{"configuration": "Cfg_1_Win32", "value": "false", "merged": false, "scope": "platform", "option_set": null}, {"configuration": "Cfg_1", "value": "true", "merged": false, "scope": "configuration", "option_set": null}]}
      - {"name": "DCC_CodePage", "effective_value": "1252", "has_local_value": false, "local_value": null, "inherited_value": "1252", "merged": false, "origin": "inherited", "origin_configuration": "Base", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Base", "value": "1252", "merged": false, "scope": "configuration", "option_set": null}]}
      option_count: 3
      truncated: false
      next_offset: null
      enumeration_scope: "requested_names"
  another configuration's:
    project_options_read: {configuration: Release, platform: Win64, names: [DCC_Define, DCC_Namespace]}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_2_Win64", "name": "Release", "platform": "Win64", "parent": "Cfg_2"}
      options:
      - {"name": "DCC_Define", "effective_value": "RELEASE", "has_local_value": false, "local_value": null, "inherited_value": "RELEASE", "merged": true, "origin": "inherited", "origin_configuration": "Cfg_2", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_2", "value": "RELEASE", "merged": true, "scope": "configuration", "option_set": null}]}
      - {"name": "DCC_Namespace", "effective_value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;System;Xml;Data;Datasnap;Web;Soap", "has_local_value": false, "local_value": null, "inherited_value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;System;Xml;Data;Datasnap;Web;Soap", "merged": true, "origin": "inherited", "origin_configuration": "Base_Win64", "source_resolution": "direct_parent_chain", "provenance_scope": "platform", "sources": [{"configuration": "Base_Win64", "value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win", "merged": true, "scope": "platform", "option_set": null}, {"configuration": "Base", "value": "System;Xml;Data;Datasnap;Web;Soap", "merged": true, "scope": "configuration", "option_set": null}]}
      option_count: 2
      truncated: false
      next_offset: null
      enumeration_scope: "requested_names"
  a page of all:
    project_options_read: {maximum_options: 2, offset: 1}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      options:
      - {"name": "DCC_DcuOutput", "effective_value": ".\\$(Platform)\\$(Config)", "has_local_value": false, "local_value": null, "inherited_value": ".\\$(Platform)\\$(Config)", "merged": false, "origin": "inherited", "origin_configuration": "Base", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Base", "value": ".\\$(Platform)\\$(Config)", "merged": false, "scope": "configuration", "option_set": null}]}
      - {"name": "DCC_DebugDCUs", "effective_value": "true", "has_local_value": false, "local_value": null, "inherited_value": "true", "merged": false, "origin": "inherited", "origin_configuration": "Cfg_1", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_1", "value": "true", "merged": false, "scope": "configuration", "option_set": null}]}
      option_count: 14
      truncated: true
      next_offset: 3
      enumeration_scope: "explicit_properties"
  an unknown configuration:
    project_options_read: {configuration: Trial}
    gives:
      refused: "invalid_argument"
  a list goes on inheriting:
    project_option_set: {configuration: Debug, platform: "", name: DCC_Define, value: TRIAL}
    ignore: [saved, modified]
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1", "name": "Debug", "platform": null, "parent": "Base"}
      previous: {"name": "DCC_Define", "effective_value": "DEBUG", "has_local_value": true, "local_value": "DEBUG", "inherited_value": null, "merged": true, "origin": "local", "origin_configuration": "Cfg_1", "source_resolution": "local", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_1", "value": "DEBUG", "merged": true, "scope": "configuration", "option_set": null}]}
      option: {"name": "DCC_Define", "effective_value": "TRIAL", "has_local_value": true, "local_value": "TRIAL", "inherited_value": null, "merged": true, "origin": "local", "origin_configuration": "Cfg_1", "source_resolution": "local", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_1", "value": "TRIAL", "merged": true, "scope": "configuration", "option_set": null}]}
      changed: true
      entry_id: 1
      merge_mode: "preserve"
      merge_mode_applied: true
      removed: null
  a list stops inheriting:
    project_option_set: {configuration: Debug, platform: Win32, name: DCC_Namespace, value: Vcl, merge_mode: replace}
    ignore: [saved, modified]
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      previous: {"name": "DCC_Namespace", "effective_value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;Bde;System;Xml;Data;Datasnap;Web;Soap", "has_local_value": false, "local_value": null, "inherited_value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;Bde;System;Xml;Data;Datasnap;Web;Soap", "merged": true, "origin": "inherited", "origin_configuration": "Base_Win32", "source_resolution": "direct_parent_chain", "provenance_scope": "platform", "sources": [{"configuration": "Base_Win32", "value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;Bde", "merged": true, "scope": "platform", "option_set": null}, {"configuration": "Base", "value": "System;Xml;Data;Datasnap;Web;Soap", "merged": true, "scope": "configuration", "option_set": null}]}
      option: {"name": "DCC_Namespace", "effective_value": "Vcl", "has_local_value": true, "local_value": "Vcl", "inherited_value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;Bde;System;Xml;Data;Datasnap;Web;Soap", "merged": false, "origin": "local", "origin_configuration": "Cfg_1_Win32", "source_resolution": "local", "provenance_scope": "platform", "sources": [{"configuration": "Cfg_1_Win32", "value": "Vcl", "merged": false, "scope": "platform", "option_set": null}, {"configuration": "Base_Win32", "value": "Winapi;System.Win;Data.Win;Datasnap.Win;Web.Win;Soap.Win;Xml.Win;Bde", "merged": true, "scope": "platform", "option_set": null}, {"configuration": "Base", "value": "System;Xml;Data;Datasnap;Web;Soap", "merged": true, "scope": "configuration", "option_set": null}]}
      changed: true
      entry_id: 2
      merge_mode: "replace"
      merge_mode_applied: true
      removed: null
  an option inherits again:
    project_option_remove: {configuration: Debug, platform: Win32, name: DCC_RemoteDebug}
    ignore: [saved, modified]
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      previous: {"name": "DCC_RemoteDebug", "effective_value": "false", "has_local_value": true, "local_value": "false", "inherited_value": "true", "merged": false, "origin": "local", "origin_configuration": "Cfg_1_Win32", "source_resolution": "local", "provenance_scope": "platform", "sources": [{"configuration": "Cfg_1_Win32", "value": "false", "merged": false, "scope": "platform", "option_set": null}, {"configuration": "Cfg_1", "value": "true", "merged": false, "scope": "configuration", "option_set": null}]}
      option: {"name": "DCC_RemoteDebug", "effective_value": "true", "has_local_value": false, "local_value": null, "inherited_value": "true", "merged": false, "origin": "inherited", "origin_configuration": "Cfg_1", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_1", "value": "true", "merged": false, "scope": "configuration", "option_set": null}]}
      changed: true
      entry_id: 3
      merge_mode: null
      merge_mode_applied: null
      removed: true
  a resource:
    project_resource_add: {resource_type: RCDATA, resource_id: LOGO, file: data/logo.bin}
    ignore: [saved, modified]
    gives:
      project: "<root>/shop/Shop.dproj"
      resource: {"file": "data\\logo.bin", "resource_type": "RCDATA", "resource_id": "LOGO"}
      entry_id: 4
  the same again:
    project_resource_add: {resource_type: RCDATA, resource_id: LOGO, file: data/logo.bin}
    gives:
      refused: "already_exists"
  another id:
    project_resource_update: {resource_type: RCDATA, resource_id: LOGO, new_resource_id: SIGN}
    ignore: [saved, modified]
    gives:
      project: "<root>/shop/Shop.dproj"
      resource: {"file": "data\\logo.bin", "resource_type": "RCDATA", "resource_id": "SIGN"}
      entry_id: 5
  save:
    project_save: {}
    ignore: [files, entry_id, saved]
    gives:
      project: "<root>/shop/Shop.dproj"
  a restart:
    restart: {paths: [shop/Shop.dproj]}
  the options are saved:
    project_context: {maximum_files: 1}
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
      compiler_options: {"defines": ["TRIAL"], "unit_search_path": ["src"], "namespaces": ["Vcl"], "include_path": [], "library_path": [], "unit_aliases": [], "runtime_packages": [], "exe_output": ".\\Win32\\Debug", "dcu_output": ".\\Win32\\Debug", "bpl_output": null, "dcp_output": null}
      files: ["<root>/shop/Shop.dpr"]
      file_count: 7
      files_truncated: true
  the resource is saved:
    project_resources_list: {}
    gives:
      project: "<root>/shop/Shop.dproj"
      resources:
      - {"file": "data\\logo.bin", "resource_type": "RCDATA", "resource_id": "SIGN"}
      source: "saved_dproj"
  the resource goes:
    project_resource_remove: {resource_type: RCDATA, resource_id: SIGN}
    ignore: [saved, modified, entry_id]
    gives:
      project: "<root>/shop/Shop.dproj"
      resource: {"file": "data\\logo.bin", "resource_type": "RCDATA", "resource_id": "SIGN"}
  an option's name:
    options_search: {query: DCC_Define, scope: project, maximum_results: 1}
    ignore: [catalog_count, matched_count, truncated]
    gives:
      results:
      - {"scope": "project", "name": "DCC_Define", "kind": "list"}
      sources:
      - {"name": "built_in", "available": true}
      - {"name": "ide", "available": false}
      query: "DCC_Define"
      scope: "project"
      complete: false
      result_count: 1
      catalog_limit_reached: false

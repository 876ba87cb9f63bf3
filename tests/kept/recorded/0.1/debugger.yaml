serve: {paths: [shop/Shop.dproj], ide: fake}
steps:
  a breakpoint:
    breakpoint_set: {file: src/Prices.pas, line: 30}
    gives:
      file: "<root>/shop/src/Prices.pas"
      line: 30
      enabled: true
      condition: ""
      pass_count: 0
      current_pass_count: 0
      group: null
      valid_in_current_process: null
      created: true
  the same line again:
    breakpoint_set: {file: src/Prices.pas, line: 30, condition: FNet > 3, pass_count: 2, enabled: false}
    gives:
      file: "<root>/shop/src/Prices.pas"
      line: 30
      enabled: false
      condition: "FNet > 3"
      pass_count: 2
      current_pass_count: 0
      group: null
      valid_in_current_process: null
      created: false
  breakpoints:
    breakpoints_list: {}
    gives:
      breakpoints:
      - {"file": "<root>/shop/src/Prices.pas", "line": 30, "enabled": false, "condition": "FNet > 3", "pass_count": 2, "current_pass_count": 0, "group": null, "valid_in_current_process": null}
  remove:
    breakpoint_remove: {file: src/Prices.pas, line: 30}
    gives:
      file: "<root>/shop/src/Prices.pas"
      line: 30
      removed: 1
  no program to wait for:
    debugger_wait: {timeout_ms: 0}
    gives:
      state: "exited"
      reason: "no_process"
      file: null
      line: null
      exception_class: null
      exit_code: null
      process_id: null
      thread_id: null
      frames: []
      total_frames: 0
      locals: null
      locals_truncated: false
      timed_out: false
  no program to continue:
    debugger_control: {action: continue}
    gives:
      refused: "no_process"
  run:
    project_run: {build_first: false, wait_ms: 0}
    gives:
      project: "<root>/shop/Shop.dproj"
      debugger: true
      started: true
      executable: "<root>/shop/Win32/Debug/Shop.exe"
      process_id: null
      running: null
      exit_code: null
      output: null
      output_truncated: false
      saved_files: []
      build: null
  it is running:
    debugger_evaluate: {expression: FNet}
    gives:
      refused: "not_stopped"
  it stops:
    user: [program_stops, src/Prices.pas, 30, TPrice.Tax, {FNet: "300", Name: "'😀 Größe'"}]
  the stop:
    debugger_wait: {}
    gives:
      state: "stopped"
      reason: "breakpoint"
      file: "<root>/shop/src/Prices.pas"
      line: 30
      exception_class: null
      exit_code: null
      process_id: 4000
      thread_id: 4001
      frames:
      - {"index": 1, "header": "TPrice.Tax", "function": "TPrice.Tax", "filename": "<root>/shop/src/Prices.pas", "line": 30, "source_info_available": true, "module": null, "address": null, "fields_truncated": false}
      - {"index": 2, "header": "Start", "function": "Start", "filename": null, "line": null, "source_info_available": false, "module": null, "address": null, "fields_truncated": false}
      total_frames: 2
      locals: null
      locals_truncated: false
      timed_out: false
  status:
    debugger_status: {}
    gives:
      available: true
      debugger: "ide"
      has_current_process: true
      processes:
      - {"process_id": 4000, "debugger_process_id": 1, "executable": "Shop", "state": "stopped", "current": true, "thread_count": 2, "current_thread_id": 4001}
      source_breakpoint_count: 0
      address_breakpoint_count: 0
      expression_capabilities: {"side_effects": true, "cursor_expression": true, "native_actions": true, "locals": false, "evaluate": true, "modify": true, "watch_list": false}
      process_capabilities: {"remote_host": true, "load": true, "attach": true, "detach": true}
  threads:
    debugger_threads_list: {}
    gives:
      available: true
      threads:
      - {"process_id": 4000, "thread_id": 4001, "state": "stopped", "current": true, "name": null, "file": "<root>/shop/src/Prices.pas", "line": 30}
      - {"process_id": 4000, "thread_id": 4002, "state": "blocked", "current": false, "name": null, "file": null, "line": null}
      processes:
      - {"process_id": 4000, "debugger_process_id": 1, "executable": "Shop", "state": "stopped", "current": true, "thread_count": 2, "current_thread_id": 4001}
      thread_total: 2
      returned_count: 2
      truncated: false
      process_count: 1
      debugger_process_count: 1
      requested_process_id: 0
      all_processes: false
      maximum_threads: 200
      debugger_available: true
  frames count from 1:
    debugger_stacktrace: {maximum_frames: 1}
    ignore: [characters_returned]
    gives:
      available: true
      reason_code: null
      retryable: false
      frames:
      - {"index": 1, "header": "TPrice.Tax", "function": "TPrice.Tax", "filename": "<root>/shop/src/Prices.pas", "line": 30, "source_info_available": true, "module": null, "address": null, "fields_truncated": false}
      total_frames: 2
      frame_count: 1
      truncated: true
      process_id: 4000
      debugger_process_id: 1
      process_state: "stopped"
      thread_id: 4001
      thread_state: "stopped"
      suspended: true
      maximum_frames: 1
      maximum_characters: 20000
  a value:
    debugger_evaluate: {expression: FNet}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "FNet"
      status: "completed"
      result_text: "300"
      truncated: false
      reason_code: null
      retryable: false
      sdk_result: "ok"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: true
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: null
  a cut value:
    debugger_evaluate: {expression: Name, maximum_characters: 6}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "Name"
      status: "completed"
      result_text: "'😀 Grö"
      truncated: true
      reason_code: null
      retryable: false
      sdk_result: "ok"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: true
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: null
  an unknown name is a result:
    debugger_evaluate: {expression: Nothing}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "Nothing"
      status: "error"
      result_text: "E2003 Undeclared identifier: 'Nothing'"
      truncated: false
      reason_code: "debugger_error"
      retryable: false
      sdk_result: "error"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: false
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: null
  assign:
    debugger_modify: {expression: FNet, value: "7"}
    gives:
      request_id: "<str>"
      operation: "modify"
      expression: "FNet"
      status: "completed"
      result_text: "7"
      truncated: false
      reason_code: null
      retryable: false
      sdk_result: "ok"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: true
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: true
      modified: true
      cursor: null
  the user selects:
    user: [select, src/Prices.pas, Net + Tax]
  the selection and its offsets:
    debugger_cursor_expression: {}
    gives:
      available: true
      expression: "Net + Tax"
      source_kind: "selection"
      file: "<root>/shop/src/Prices.pas"
      line: 35
      column: 13
      offset_unit: "utf8_bytes"
      expression_start: 595
      expression_end: 604
      source_sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      reason_code: null
  the user clicks into a name:
    user: [select, src/Prices.pas, et write FNet, {caret_only: true}]
  the name at the cursor:
    debugger_evaluate: {use_cursor: true}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "FNet"
      status: "completed"
      result_text: "7"
      truncated: false
      reason_code: null
      retryable: false
      sdk_result: "ok"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: true
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: {"available": true, "expression": "FNet", "source_kind": "cursor", "file": "<root>/shop/src/Prices.pas", "line": 21, "column": 33, "offset_unit": "utf8_bytes", "expression_start": 359, "expression_end": 363, "source_sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "reason_code": null}
  the IDE's own command:
    debugger_expression_ui: {action: add_watch}
    ignore: [status, action_invoked, dialog_opened]
    gives:
      request_id: "<str>"
      action: "add_watch"
      file: "<root>/shop/src/Prices.pas"
      source_sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      cursor: {"available": true, "expression": "FNet", "source_kind": "cursor", "file": "<root>/shop/src/Prices.pas", "line": 21, "column": 33, "offset_unit": "utf8_bytes", "expression_start": 359, "expression_end": 363, "source_sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "reason_code": null}
      process_id: null
      thread_id: null
  it was invoked:
    debugger_expression_ui: {request_id: $request_id}
    until: {action_invoked: true}
    ignore: [status]
    gives:
      request_id: "<str>"
      action: "add_watch"
      file: "<root>/shop/src/Prices.pas"
      source_sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      cursor: {"available": true, "expression": "FNet", "source_kind": "cursor", "file": "<root>/shop/src/Prices.pas", "line": 21, "column": 33, "offset_unit": "utf8_bytes", "expression_start": 359, "expression_end": 363, "source_sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "reason_code": null}
      process_id: null
      thread_id: null
      action_invoked: true
      dialog_opened: null
  the next result comes late:
    user: [defers_evaluations]
  the wait ends first:
    debugger_evaluate: {expression: FNet, side_effects: all, timeout_ms: 100}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "FNet"
      status: "timed_out"
      result_text: null
      truncated: false
      reason_code: "pending"
      retryable: false
      sdk_result: "deferred"
      sdk_pending: true
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: null
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: null
  the result comes:
    user: [evaluation_ends]
  the late result:
    debugger_evaluation_status: {request_id: $request_id}
    gives:
      request_id: "<str>"
      operation: "evaluate"
      expression: "FNet"
      status: "timed_out"
      result_text: "7"
      truncated: false
      reason_code: null
      retryable: false
      sdk_result: "ok"
      sdk_pending: false
      process_id: 4000
      thread_id: 4001
      context_changed: false
      can_modify: true
      result_address: null
      result_size: null
      result_value: null
      return_code: null
      modify_attempted: false
      modified: false
      cursor: null
  step:
    debugger_control: {action: step_over}
    gives:
      action: "step_over"
      process_id: 4000
      state_before: "stopped"
      requested: true
      completion_is_asynchronous: true
  the stop after a step:
    debugger_wait: {}
    gives:
      state: "stopped"
      reason: "step"
      file: "<root>/shop/src/Prices.pas"
      line: 31
      exception_class: null
      exit_code: null
      process_id: 4000
      thread_id: 4001
      frames:
      - {"index": 1, "header": "TPrice.Tax", "function": "TPrice.Tax", "filename": "<root>/shop/src/Prices.pas", "line": 31, "source_info_available": true, "module": null, "address": null, "fields_truncated": false}
      - {"index": 2, "header": "Start", "function": "Start", "filename": null, "line": null, "source_info_available": false, "module": null, "address": null, "fields_truncated": false}
      total_frames: 2
      locals: null
      locals_truncated: false
      timed_out: false
  continue:
    debugger_control: {action: continue}
    gives:
      action: "continue"
      process_id: 4000
      state_before: "stopped"
      requested: true
      completion_is_asynchronous: true
  it exits:
    user: [program_exits, 3]
  the exit:
    debugger_wait: {}
    gives:
      state: "exited"
      reason: "exited"
      file: null
      line: null
      exception_class: null
      exit_code: 3
      process_id: 4000
      thread_id: null
      frames: []
      total_frames: 0
      locals: null
      locals_truncated: false
      timed_out: false
  a program file:
    put: [shop/Shop.exe, MZ]
  load:
    debugger_process_load: {executable: Shop.exe}
    gives:
      remote_host: ""
      scope: "local"
      action_invoked: true
      action: "load"
      completion_is_asynchronous: true
      process_observed: true
      process: {"process_id": 4010, "debugger_process_id": 1, "executable": "<root>/shop/Shop.exe", "state": "running", "current": true, "thread_count": 2, "current_thread_id": 4011}
      observation_error: null
      executable: "<root>/shop/Shop.exe"
      process_id: 4010
      pause_after_attach: null
      detach_on_reset: null
  stop:
    project_stop: {}
    gives:
      debugger: true
      stopped: true
  processes:
    debugger_processes_list: {}
    gives:
      remote_host: ""
      scope: "local"
      action_invoked: true
      processes:
      - {"process_id": 1200, "executable": "explorer.exe"}
      - {"process_id": 1300, "executable": "Service.exe"}
      enumeration_confirmed: true
      enumerated_count: 2
      returned_count: 2
      maximum_processes: 200
      truncated: false
  attach:
    debugger_process_attach: {process_id: 1300}
    gives:
      remote_host: ""
      scope: "local"
      action_invoked: true
      action: "attach"
      completion_is_asynchronous: true
      process_observed: true
      process: {"process_id": 1300, "debugger_process_id": 1, "executable": "Service.exe", "state": "stopped", "current": true, "thread_count": 2, "current_thread_id": 1301}
      observation_error: null
      executable: null
      process_id: 1300
      pause_after_attach: true
      detach_on_reset: true

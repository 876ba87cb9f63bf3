serve: {paths: [shop/Shop.dproj], ide: fake}
steps:
  the user will say no:
    user: [press, "No"]
  a confirmation:
    ui_message_box: {message: Go on, kind: confirmation}
    gives:
      shown: true
      modal_result: 7
      button: "No"
  the user will say OK:
    user: [press, OK]
  a message:
    ui_message_box: {message: Done}
    gives:
      shown: true
      modal_result: 1
      button: "OK"
  the user will type:
    user: [press, OK, {value: Größe}]
  an input:
    ui_input_box: {prompt: Name}
    gives:
      accepted: true
      value: "Größe"
  the user will close the window:
    user: [press, null]
  a cancelled input:
    ui_input_box: {prompt: Name, default_value: Net}
    gives:
      accepted: false
      value: "Net"
  a hint:
    ui_balloon_hint: {message: Done}
    gives:
      shown: true
      timeout_ms: 5000
  windows:
    ide_windows_list: {}
    ignore: [pointer_bits, process_id]
    gives:
      available: true
      windows:
      - {"handle": 100, "class_name": "TAppBuilder", "parent": null, "text": "Fake IDE", "text_status": "ok", "enabled": true, "minimized": false, "responding": true, "left": 0, "top": 0, "width": 0, "height": 0, "vcl_name": "AppBuilder", "vcl_class_name": "TAppBuilder", "controls": [{"handle": 101, "class_name": "TButton", "parent": 100, "text": "Run", "text_status": "ok", "enabled": true, "minimized": false, "responding": true, "left": 0, "top": 0, "width": 0, "height": 0, "vcl_name": null, "vcl_class_name": null}, {"handle": 102, "class_name": "TEdit", "parent": 100, "text": null, "text_status": "input_omitted", "enabled": true, "minimized": false, "responding": true, "left": 0, "top": 0, "width": 0, "height": 0, "vcl_name": null, "vcl_class_name": null}]}
      window_count: 1
      control_count: 2
      unavailable_text_count: 0
      excluded_permission_window_count: 0
      truncated: false
      elapsed_ms: "<int>"
      message_timeout_ms: 0
      scope: "ide"
      vcl_available: true
  no program's windows:
    debugger_windows_list: {}
    ignore: [pointer_bits]
    gives:
      available: false
      process_id: null
      windows: []
      window_count: 0
      control_count: 0
      unavailable_text_count: 0
      excluded_permission_window_count: 0
      truncated: false
      elapsed_ms: "<int>"
      message_timeout_ms: null
      scope: "debugger"
      debugger_available: true
      executable: null
      process_state: "no_process"
      stopped: false
  minimize:
    ide_window_control: {action: minimize}
    gives:
      action: "minimize"
      accepted: true
      foreground: false
      minimized: true
      visible: true
      responding: true
      close_pending: false
      save_prompts_possible: false
  no dialog:
    ide_dialog_inspect: {}
    gives:
      available: false
      snapshot_token: null
      expires_after_ms: null
      name: null
      class_name: null
      caption: null
      visible: false
      modal: false
      native: false
      buttons: []
      labels: []
      controls_truncated: false
  the IDE asks:
    user: [opens_modal, Confirm, "Reload?", "Yes", "No"]
  the dialog:
    ide_dialog_inspect: {}
    gives:
      available: true
      snapshot_token: "<str>"
      expires_after_ms: 30000
      name: "QuestionForm"
      class_name: "TQuestionForm"
      caption: "Confirm"
      visible: true
      modal: true
      native: false
      buttons:
      - {"name": "Yes", "class_name": "TButton", "caption": "Yes", "visible": true, "enabled": true, "modal_result": 1}
      - {"name": "No", "class_name": "TButton", "caption": "No", "visible": true, "enabled": true, "modal_result": 2}
      labels:
      - {"name": "Message", "class_name": "TLabel", "caption": "Reload?"}
      controls_truncated: false
  an unknown button:
    ide_dialog_click: {snapshot_token: $snapshot_token, button_name: Maybe}
    gives:
      refused: "not_found"
  click:
    ide_dialog_click: {snapshot_token: $snapshot_token, button_name: "No"}
    gives:
      clicked: true
      button_name: "No"
      modal_result: 2
  the IDE asks again:
    user: [opens_modal, Confirm, "Reload?", "Yes", "No"]
  a token is good once:
    ide_dialog_click: {snapshot_token: $snapshot_token, button_name: "No"}
    gives:
      refused: "stale_snapshot"
  the second dialog:
    ide_dialog_inspect: {}
    gives:
      available: true
      snapshot_token: "<str>"
      expires_after_ms: 30000
      name: "QuestionForm"
      class_name: "TQuestionForm"
      caption: "Confirm"
      visible: true
      modal: true
      native: false
      buttons:
      - {"name": "Yes", "class_name": "TButton", "caption": "Yes", "visible": true, "enabled": true, "modal_result": 1}
      - {"name": "No", "class_name": "TButton", "caption": "No", "visible": true, "enabled": true, "modal_result": 2}
      labels:
      - {"name": "Message", "class_name": "TLabel", "caption": "Reload?"}
      controls_truncated: false
  close:
    ide_dialog_close: {snapshot_token: $snapshot_token, modal_result: 7}
    gives:
      close_requested: true
      modal_result: 7

serve: {paths: [till/Till.dpr]}
steps:
  an unknown client:
    clients_registration_status: {client: nobody}
    gives:
      refused: "invalid_argument"
  register:
    clients_register: {client: cursor}
    ignore: [endpoint, path, bridge_path, ownership_file, backup, documentation]
    gives:
      action: "register"
      clients:
      - {"id": "cursor", "label": "Cursor", "detected": true, "supported": true, "transport": "stdio-http-bridge", "server_name": "dai", "launcher_server": "dai_start", "connection_scope": "shared", "launcher_supported": true, "status": "configured", "registered": true, "launcher_transport": "stdio", "launcher_registered": false, "ide_executable": null, "bridge_exists": true, "codex": null}
  registered:
    clients_registration_status: {client: cursor}
    ignore: [endpoint, path, bridge_path, ownership_file, backup, documentation]
    gives:
      action: "status"
      clients:
      - {"id": "cursor", "label": "Cursor", "detected": true, "supported": true, "transport": "stdio-http-bridge", "server_name": "dai", "launcher_server": "dai_start", "connection_scope": "shared", "launcher_supported": true, "status": "registered", "registered": true, "launcher_transport": "stdio", "launcher_registered": false, "ide_executable": null, "bridge_exists": true, "codex": null}
  unregister:
    clients_unregister: {client: cursor}
    ignore: [endpoint, path, bridge_path, ownership_file, backup, documentation]
    gives:
      action: "unregister"
      clients:
      - {"id": "cursor", "label": "Cursor", "detected": true, "supported": true, "transport": "stdio-http-bridge", "server_name": "dai", "launcher_server": "dai_start", "connection_scope": "shared", "launcher_supported": true, "status": "removed", "registered": false, "launcher_transport": "stdio", "launcher_registered": false, "ide_executable": null, "bridge_exists": true, "codex": null}

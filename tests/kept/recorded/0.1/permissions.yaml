serve: {paths: [Shop.groupproj], ide: fake, allow: "", patience: 1}
steps:
  nobody answers:
    project_files_list: {project: Till}
    gives:
      refused: "permission_pending"
  a restart:
    restart: {paths: [Shop.groupproj], ide: fake, allow: "", patience: 30}
  the user will deny:
    user: [answer, deny]
  denied:
    project_files_list: {maximum_count: 1}
    gives:
      refused: "permission_denied"
  the user will allow once:
    user: [answer, once]
  allowed once:
    project_files_list: {maximum_count: 1}
    gives:
      files: ["<root>/shop/Shop.dpr"]
      truncated: true
      next_offset: 1
  the user will deny again:
    user: [answer, deny]
  once is used up:
    project_files_list: {maximum_count: 1}
    gives:
      refused: "permission_denied"
  the user will allow the session:
    user: [answer, session]
  allowed for the session:
    project_files_list: {maximum_count: 1}
    gives:
      files: ["<root>/shop/Shop.dpr"]
      truncated: true
      next_offset: 1
  not asked again:
    project_files_list: {maximum_count: 1}
    gives:
      files: ["<root>/shop/Shop.dpr"]
      truncated: true
      next_offset: 1
  another chat:
    chat: other
  the user will say never:
    user: [answer, never]
  a session is one chat's:
    project_files_list: {maximum_count: 1}
    gives:
      refused: "permission_denied"
  never is stored beside the project:
    disk: shop/Shop.dai.permissions.json
    gives:
      bytes: "ï»¿{\r\n  \"version\": 2,\r\n  \"permissions\": {\r\n    \"project_read\": \"never\"\r\n  }\r\n}\r\n"
  a start that allows all:
    restart: {paths: [Shop.groupproj], allow: all}
  never wins:
    file_read: {file: Main.pas}
    gives:
      refused: "permission_denied"
  and holds for changes too:
    file_write: {file: New.txt, content: a, save: true}
    gives:
      refused: "permission_denied"
  a cloned file grants:
    put: [till/Till.dai.permissions.json, '{"version": 2, "permissions": {"project_read": "always"}}']
  a start that allows nothing:
    restart: {paths: [till/Till.dpr], allow: ""}
  it is not trusted:
    file_read: {file: Till.dpr}
    gives:
      refused: "permission_denied"

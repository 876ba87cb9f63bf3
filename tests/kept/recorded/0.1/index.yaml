serve: {paths: [shop/Shop.dproj]}
steps:
  no index yet:
    symbols_search: {query: Total}
    gives:
      status: "index_missing"
      scope: "group"
      columns: []
      count: 0
      truncated: false
      index: null
      freshness: "unknown"
      changed_files: []
      changed_file_count: 0
      matches: []
      next_offset: null
  build:
    project_index_build: {wait_ms: 35000}
    gives:
      request_id: "<str>"
      scope: "group"
      database: "<str>"
      identity: "<str>"
      state: "completed"
      running: false
      started_at: "<time>"
      finished_at: "<time>"
      processed_files: 6
      total_files: 6
      updated_files: 6
      skipped_files: 0
      error_count: 0
      errors: []
      errors_has_more: false
      error_details_omitted: false
  that build:
    project_index_status: {request_id: $request_id}
    gives:
      request_id: "<str>"
      scope: "group"
      database: "<str>"
      identity: "<str>"
      state: "completed"
      running: false
      started_at: "<time>"
      finished_at: "<time>"
      processed_files: 6
      total_files: 6
      updated_files: 6
      skipped_files: 0
      error_count: 0
      errors: null
      errors_has_more: false
      error_details_omitted: true
      indexes: null
  exact names first:
    symbols_search: {query: tprice}
    gives:
      status: "ok"
      scope: "group"
      columns: ["file", "sha256", "source_kind", "indexed_at", "name", "qualified_name", "kind", "signature", "start_line", "end_line", "ancestor", "members_private", "members_protected", "members_public", "members_published", "inactive", "matching_members"]
      count: 3
      truncated: false
      index: {"scope": "group", "name": "Shop", "owner": "<root>/shop/Shop.dproj", "database": "<str>", "exists": true, "identity": "<str>", "state": "ready", "indexed_at": "<time>", "file_count": null, "symbol_count": null, "size_bytes": null, "error_count": null, "details_available": false, "freshness": "current", "last_build_state": "completed", "requires_update": false, "request_id": "<str>"}
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "source_kind": "disk", "indexed_at": "<time>", "name": "TPrice", "qualified_name": "Prices.TPrice", "kind": "class", "signature": "TPrice = class", "start_line": 12, "end_line": 22, "ancestor": "", "members_private": "14: FNet: TCents;", "members_protected": "16: function Tax: TCents; virtual;", "members_public": "19: function Total: TCents;", "members_published": "21: property Net: TCents;", "inactive": false, "matching_members": ""}
      - {"file": "<root>/shop/src/Shapes.pas", "sha256": "05590ce98694d18b050ba79e5ba7bb4f49027ec4d1f129ceddba04862a38f4cc", "source_kind": "disk", "indexed_at": "<time>", "name": "Sum", "qualified_name": "Shapes.Sum", "kind": "function", "signature": "function Sum(Price: TPrice; Other: Variant): TCents;", "start_line": 16, "end_line": 16, "ancestor": "", "members_private": "", "members_protected": "", "members_public": "", "members_published": "", "inactive": false, "matching_members": ""}
      - {"file": "<root>/shop/src/Shapes.pas", "sha256": "05590ce98694d18b050ba79e5ba7bb4f49027ec4d1f129ceddba04862a38f4cc", "source_kind": "disk", "indexed_at": "<time>", "name": "TFreePrice", "qualified_name": "Shapes.TFreePrice", "kind": "class", "signature": "TFreePrice = class(TPrice)", "start_line": 11, "end_line": 14, "ancestor": "TPrice", "members_private": "", "members_protected": "13: function Tax: TCents; override;", "members_public": "", "members_published": "", "inactive": false, "matching_members": ""}
      next_offset: null
  a member's type before a name that holds it:
    symbols_search: {query: Total}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["file", "sha256", "source_kind", "indexed_at", "name", "qualified_name", "kind", "signature", "start_line", "end_line", "ancestor", "members_private", "members_protected", "members_public", "members_published", "inactive", "matching_members"]
      count: 2
      truncated: false
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "source_kind": "disk", "indexed_at": "<time>", "name": "TPrice", "qualified_name": "Prices.TPrice", "kind": "class", "signature": "TPrice = class", "start_line": 12, "end_line": 22, "ancestor": "", "members_private": "14: FNet: TCents;", "members_protected": "16: function Tax: TCents; virtual;", "members_public": "19: function Total: TCents;", "members_published": "21: property Net: TCents;", "inactive": false, "matching_members": "19: function Total: TCents;"}
      - {"file": "<root>/shop/src/Limits.inc", "sha256": "f8af7ae7223caca62c4728b1a9b701e193a83d8b15f39c80697904f66d5c488b", "source_kind": "disk", "indexed_at": "<time>", "name": "MaximumTotal", "qualified_name": "Limits.MaximumTotal", "kind": "constant", "signature": "MaximumTotal = 1000;", "start_line": 4, "end_line": 4, "ancestor": "", "members_private": "", "members_protected": "", "members_public": "", "members_published": "", "inactive": true, "matching_members": ""}
      next_offset: null
  a page:
    symbols_search: {query: Price, maximum_results: 1, offset: 1}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["file", "sha256", "source_kind", "indexed_at", "name", "qualified_name", "kind", "signature", "start_line", "end_line", "ancestor", "members_private", "members_protected", "members_public", "members_published", "inactive", "matching_members"]
      count: 1
      truncated: true
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "source_kind": "disk", "indexed_at": "<time>", "name": "TPrice", "qualified_name": "Prices.TPrice", "kind": "class", "signature": "TPrice = class", "start_line": 12, "end_line": 22, "ancestor": "", "members_private": "14: FNet: TCents;", "members_protected": "16: function Tax: TCents; virtual;", "members_public": "19: function Total: TCents;", "members_published": "21: property Net: TCents;", "inactive": false, "matching_members": ""}
      next_offset: 2
  by visibility:
    symbols_search: {query: FNet, visibility: protected}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["file", "sha256", "source_kind", "indexed_at", "name", "qualified_name", "kind", "signature", "start_line", "end_line", "ancestor", "members_private", "members_protected", "members_public", "members_published", "inactive", "matching_members"]
      count: 0
      truncated: false
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      matches: []
      next_offset: null
  symbols:
    symbols_query: {sql: "SELECT qualified_name, kind, start_line, end_line, ancestor, inactive FROM symbols ORDER BY 1"}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["qualified_name", "kind", "start_line", "end_line", "ancestor", "inactive"]
      count: 14
      truncated: false
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      rows:
      - {"qualified_name": "Labels.NetLabel", "kind": "constant", "start_line": 7, "end_line": 7, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Labels.SizeLabel", "kind": "constant", "start_line": 6, "end_line": 6, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Labels.Width", "kind": "constant", "start_line": 8, "end_line": 8, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Limits.MaximumLines", "kind": "constant", "start_line": 2, "end_line": 2, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Limits.MaximumTotal", "kind": "constant", "start_line": 4, "end_line": 4, "ancestor": "", "inactive": 1}
      - {"qualified_name": "Main.MainForm", "kind": "variable", "start_line": 18, "end_line": 18, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Main.TMainForm", "kind": "class", "start_line": 9, "end_line": 15, "ancestor": "TForm", "inactive": 0}
      - {"qualified_name": "Prices.Half", "kind": "function", "start_line": 24, "end_line": 24, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Prices.TCents", "kind": "type", "start_line": 9, "end_line": 9, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Prices.TPrice", "kind": "class", "start_line": 12, "end_line": 22, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Prices.TState", "kind": "type", "start_line": 10, "end_line": 10, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Prices.TaxPercent", "kind": "constant", "start_line": 6, "end_line": 6, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Shapes.Sum", "kind": "function", "start_line": 16, "end_line": 16, "ancestor": "", "inactive": 0}
      - {"qualified_name": "Shapes.TFreePrice", "kind": "class", "start_line": 11, "end_line": 14, "ancestor": "TPrice", "inactive": 0}
  members, with a parameter:
    symbols_query: {sql: "SELECT m.name, m.kind, position, visibility, m.start_line FROM members m JOIN symbols s ON s.id = symbol_id WHERE s.name = :name ORDER BY position", parameters: {name: TPrice}}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["name", "kind", "position", "visibility", "start_line"]
      count: 4
      truncated: false
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      rows:
      - {"name": "FNet", "kind": "field", "position": 1, "visibility": "private", "start_line": 14}
      - {"name": "Tax", "kind": "function", "position": 2, "visibility": "protected", "start_line": 16}
      - {"name": "Total", "kind": "function", "position": 3, "visibility": "public", "start_line": 19}
      - {"name": "Net", "kind": "property", "position": 4, "visibility": "published", "start_line": 21}
  files, cut:
    symbols_query: {sql: "SELECT path, sha256, source_kind FROM files ORDER BY path DESC", maximum_rows: 2}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["path", "sha256", "source_kind"]
      count: 2
      truncated: true
      freshness: "current"
      changed_files: []
      changed_file_count: 0
      rows:
      - {"path": "<root>/shop/src/Shapes.pas", "sha256": "05590ce98694d18b050ba79e5ba7bb4f49027ec4d1f129ceddba04862a38f4cc", "source_kind": "disk"}
      - {"path": "<root>/shop/src/Prices.pas", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "source_kind": "disk"}
  a statement that writes:
    symbols_query: {sql: DELETE FROM symbols}
    gives:
      refused: "invalid_sql"
  a source changes:
    put: [shop/src/Limits.inc, "const Other = 1;"]
  the index is stale:
    symbols_search: {query: Other}
    ignore: [index]
    gives:
      status: "ok"
      scope: "group"
      columns: ["file", "sha256", "source_kind", "indexed_at", "name", "qualified_name", "kind", "signature", "start_line", "end_line", "ancestor", "members_private", "members_protected", "members_public", "members_published", "inactive", "matching_members"]
      count: 1
      truncated: false
      freshness: "stale"
      changed_files: ["<root>/shop/src/Shapes.pas", "<root>/shop/src/Limits.inc"]
      changed_file_count: 2
      matches:
      - {"file": "<root>/shop/src/Shapes.pas", "sha256": "05590ce98694d18b050ba79e5ba7bb4f49027ec4d1f129ceddba04862a38f4cc", "source_kind": "disk", "indexed_at": "<time>", "name": "Sum", "qualified_name": "Shapes.Sum", "kind": "function", "signature": "function Sum(Price: TPrice; Other: Variant): TCents;", "start_line": 16, "end_line": 16, "ancestor": "", "members_private": "", "members_protected": "", "members_public": "", "members_published": "", "inactive": false, "matching_members": ""}
      next_offset: null
  delete:
    project_index_delete: {}
    gives:
      deleted: true
      database: "<str>"
      scope: "group"

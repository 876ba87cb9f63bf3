# What a later release broke on purpose.
#
#   changelog         words of CHANGELOG.md, which tell users of the break and of their upgrade step
#   snapshots         by snapshot and subject, the traits that differ, with their new values
#   steps             by scenario, the recorded steps that differ. Each has one or both of:
#     add_arguments   the upgrade step: with these arguments the call has to give what was recorded
#     now             each place at which the result differs, with the value that it has to have there
#
# <gone> stands for a value that is no longer there.

- changelog: No edit re-encodes a file unasked
  steps:
    0.1/defaults:
      a character that the code page lacks:
        add_arguments: {convert_to_utf8: true}
        now:
          diff: "The encoding of src/Labels.pas changes from code page 1252 to UTF-8 with a BOM.\n--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -4,7 +4,7 @@\n \n const\n   SizeLabel = 'Größe €';\n-  NetLabel = 'Net';\n+  NetLabel = 'Net →';\n   Width = 14;\n \n implementation\n"

- changelog: Added lines keep their tabs
  steps:
    0.1/defaults:
      a line with a tab below one with a tab:
        now:
          indentation_normalized: false
          sha256: 76791100dbc8b763e978f9dbf8735541968b952922fcf2487623f2b2aae0fc83
          diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -38,6 +38,7 @@\n function Half(Amount: TCents): TCents;\n begin\n \tResult := Amount div 2;\n+\tInc(Result);\n end;\n \n end.\n"

- changelog: New Lazarus units have no BOM
  steps:
    0.1/defaults:
      that unit's bytes:
        now: {bytes: "unit Hands;\ninterface\nconst Name = 'GrÃ¶Ã\u009fe';\nimplementation\nend.\n"}

- changelog: Undo without an id takes only your own change
  steps:
    0.1/defaults:
      its undo:
        now: {refused: not_found}

- changelog: Headless changes are saved at once
  snapshots:
    offerings:
      code_rename arguments.save: {default: <gone>}
      file_edit arguments.save: {default: <gone>}
      file_write arguments.save: {default: <gone>}
  steps:
    0.1/defaults:
      an edit of an open file:
        add_arguments: {save: false}
      an edit of a closed file:
        now: {refused: <gone>}
      an option:
        now: {saved: true, modified: false}
      a component:
        now: {saved: true, modified: false}

- changelog: A form that the IDE does not hold is changed on disk
  steps:
    0.1/waiting:
      a form in an IDE needs a text buffer:
        now: {refused: <gone>}

- changelog: "`file_write` replaces only what you have read"
  steps:
    0.1/defaults:
      a write over a file that was never read:
        now: {refused: hash_conflict}

- changelog: "`source_search` searches whole sources"
  snapshots:
    offerings:
      source_search arguments.file_patterns: {default: []}
      source_search arguments.interfaces_only: {default: <gone>}
      source_search arguments.scope: {default: <gone>}
  steps:
    0.1/defaults:
      a search with a query alone:
        add_arguments: {interfaces_only: true, scope: all, file_patterns: ["*.pas", "*.inc", "*.dpr", "*.dpk"]}

- changelog: Its limits are 100,000 files and 30 s
  snapshots:
    offerings:
      source_search arguments.maximum_files: {default: 100000}
      source_search arguments.timeout_ms: {default: <gone>}

# The recorded steps that a later release broke on purpose.
#
#   changelog       words of CHANGELOG.md, which tell users of the break and of their upgrade step
#   add_arguments   the upgrade step: with these arguments the call has to give what was recorded
#   now             each place at which the result differs, with the value that it has to have there

- changelog: No edit re-encodes a file unasked
  steps:
    0.1/defaults:
      a character that the code page lacks:
        add_arguments: {convert_to_utf8: true}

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

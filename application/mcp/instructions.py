"""What every client is told when it connects."""

INSTRUCTIONS = """\
DAI works on Delphi and Lazarus projects, with the IDE open or closed. Use it, not your own file or shell \
tools, to read, search and change Pascal sources, forms and project files: many are not UTF-8, and the user \
may have unsaved work in the IDE that a write to disk would destroy.

1. Call ide_status first. It shows the active project, unsaved files and your permissions.
2. Find text with source_search; it covers whole units, forms and .sql. file_read shows only a unit's \
interface until you pass interfaces_only: false, or start_line and end_line. For a symbol, prefer symbol_read, \
code_outline, code_references and code_rename.
3. Change text with file_edit, passing the sha256 of your last read or edit. On hash_conflict someone else \
changed the file: read it again, and never overwrite it with an older copy.
4. A change goes to disk at once. Only a file that the IDE has open is edited in its buffer (saved: false); leave \
saving that to the user unless they asked for it.
5. Never save or discard the user's unsaved changes unasked. edit_undo takes back a change of yours.
6. If a result says that a code page is in doubt, settle it as it advises before you rely on non-ASCII text.
7. After a change, call project_compile, fix the first error at its file and line, and repeat; then project_test. \
Add units with unit_create and change Delphi's options with project_option_set, never by editing project files; \
an `unsupported` answer says what to do instead.
8. To debug: breakpoint_set, project_run with debugger: true, then debugger_wait after each debugger_control.

Errors read `code: what to do next`. A result with a job_id is still at work: wait for it with job_status. \
After permission_pending or ide_busy, tell the user and repeat the same \
call. After permission_denied, stop and ask; do not reach the files another way.\
"""

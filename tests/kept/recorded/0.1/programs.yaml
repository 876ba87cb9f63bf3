needs: fpc
serve: {paths: [till/Till.dpr, checks/Checks.dpr]}
steps:
  arguments, output and exit code:
    project_run: {arguments: [a, b c], wait_ms: 35000}
    ignore: [executable, process_id, build]
    gives:
      project: "<root>/till/Till.dpr"
      debugger: false
      started: true
      running: false
      exit_code: 3
      output: "0123456789[a][b c]"
      output_truncated: false
      saved_files: []
  offsets count characters from 0:
    project_output: {offset: 2, maximum_characters: 3}
    ignore: [executable, process_id]
    gives:
      project: "<root>/till/Till.dpr"
      running: false
      stopped: false
      exit_code: 3
      output: "234"
      offset: 2
      next_offset: 5
      total_characters: 18
      truncated: true
  without an offset, the end is shown:
    project_output: {maximum_characters: 5}
    ignore: [executable, process_id]
    gives:
      project: "<root>/till/Till.dpr"
      running: false
      stopped: false
      exit_code: 3
      output: "[b c]"
      offset: 13
      next_offset: 18
      total_characters: 18
      truncated: true
  tests that pass, fail and raise:
    project_test: {project: Checks}
    ignore: [compiler, build, output]
    gives:
      project: "<root>/checks/Checks.dpr"
      framework: "FPCUnit"
      succeeded: false
      total: 4
      passed: 2
      failed: 1
      errors: 1
      ignored: 0
      failures:
      - {"name": "TSumTests.Raises", "kind": "error", "file": "<root>/checks/Checks.dpr", "line": 33}
      - {"name": "TSumTests.Fails", "kind": "failure", "file": "<root>/checks/Checks.dpr", "line": 27}
      truncated: false
      exit_code: 3
      timed_out: false
      saved_files: []

serve: {paths: [till/Till.dpr], job_after: 0.2}
steps:
  a long call becomes a job:
    own.wait: {file: <root>/first}
    gives:
      job_id: "<str>"
      state: "working"
  its progress:
    job_status: {job_id: $job_id, wait_ms: 0}
    until: {progress: 1}
    gives:
      job_id: "<str>"
      tool: "own.wait"
      state: "working"
      progress: 1
      total: 4
      result: null
  another chat:
    chat: other
  the job is not that chat's:
    job_status: {job_id: $job_id, wait_ms: 0}
    gives:
      refused: "not_found"
  the first chat:
    chat: test
  cancel:
    job_cancel: {job_id: $job_id}
    gives:
      job_id: "<str>"
      tool: "own.wait"
      state: "cancelled"
      progress: 1
      total: 4
      result: null
  a second job:
    own.wait: {file: <root>/first}
    gives:
      job_id: "<str>"
      state: "working"
  it is let go:
    put: [first, go]
  its result:
    job_status: {job_id: $job_id}
    gives:
      job_id: "<str>"
      tool: "own.wait"
      state: "completed"
      progress: 1
      total: 4
      result: {"done": true}
  a third job:
    own.wait: {file: <root>/second, fails: true}
    gives:
      job_id: "<str>"
      state: "working"
  it is let go too:
    put: [second, go]
  its error:
    job_status: {job_id: $job_id}
    gives:
      job_id: "<str>"
      tool: "own.wait"
      state: "failed"
      progress: 1
      total: 4
      result: null
      error: "own_code"

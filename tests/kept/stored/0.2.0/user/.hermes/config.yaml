# Mine
model: mine
mcp_servers:
  dai:
    command: "/opt/dai/bin/python"
    args: ["-P", "-m", "dai", "stdio"]
    timeout: 180

# A nightly deployment for your own Prefect server: `prefect deploy --all`. See docs/scheduling.md.
name: matinee
pull: []

deployments:
  - name: nightly
    entrypoint: flows.main.matinee
    concurrency_limit: 1
    schedules:
      - cron: "0 4 * * *"
        timezone: UTC
    parameters:
      # A worker runs in a temporary folder, so both paths must be absolute.
      logs: ["{{ $MATINEE_LOG }}"]
      out: "{{ $MATINEE_OUT }}"
      settings: {}
    work_pool:
      name: matinee
      job_variables:
        env:
          PYTHONSAFEPATH: "1"
          DO_NOT_TRACK: "1"
          PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY: "false"
          PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS: "false"

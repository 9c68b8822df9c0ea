# A nightly deployment for your own Prefect server: `prefect deploy --all`.
name: matinee
pull: []

deployments:
  - name: nightly
    entrypoint: flows.main.matinee
    concurrency_limit: 1
    schedules:
      - cron: "0 4 * * *"
    parameters:
      # A worker runs in a temporary folder, so both paths must be absolute.
      logs: ["{{ $MATINEE_LOG }}"]
      out: "{{ $MATINEE_OUT }}"
    work_pool:
      name: matinee
      job_variables:
        env:
          PYTHONSAFEPATH: "1"

"""Have the Prefect server post to a webhook when a matinee run fails: `python failure_notice.py URL`."""

import sys

from prefect.automations import Automation
from prefect.blocks.webhook import Webhook
from prefect.events.actions import CallWebhook
from prefect.events.schemas.automations import EventTrigger

NAME = "matinee-failure"

webhook = Webhook(url=sys.argv[1], headers={"Content-Type": "application/json"}).save(NAME, overwrite=True)
Automation(
    name=NAME,
    trigger=EventTrigger(
        expect={"prefect.flow-run.Failed", "prefect.flow-run.Crashed"},
        match_related={"prefect.resource.role": "flow", "prefect.resource.name": "matinee"},
        for_each={"prefect.resource.id"},
    ),
    actions=[
        CallWebhook(
            block_document_id=webhook,
            payload='{"text": {{ ("matinee run " ~ flow_run.name ~ ": " ~ flow_run.state.message) | tojson }} }',
        )
    ],
).create()

# A self-assessment. Home Assistant grades only its own integrations, so the manifest claims no tier.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: Nothing is polled.
  brands:
    status: done
    comment: The icons ship in brand/.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: There are no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers:
    status: exempt
    comment: There are no triggers. Automations use the event entity.
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      Plain commands need no model, so the agent must load while the model service is down.
      A refused key starts reauthentication at the first call, and a retired model a repair.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: exempt
    comment: >-
      No entity's state comes from a device or a service. The agent and the listener stay
      available when the model or the speech engine fails, so that they can say why.
  integration-owner:
    status: todo
    comment: The manifest names no code owner until the project has a public repository.
  log-when-unavailable:
    status: done
    comment: Once when the model stops answering, and once when it answers again.
  parallel-updates: done
  reauthentication-flow: done
  test-coverage:
    status: done
    comment: Counted by statements. Only consent/ is held to a floor, of every branch.

  # Gold
  devices: done
  diagnostics: done
  discovery:
    status: exempt
    comment: Model services do not announce themselves.
  discovery-update-info:
    status: exempt
    comment: There is no discovery.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: An entry has one service device.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: Each entity is a control, or changes only when someone talks to the agent.
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: An entry has one service device, which goes with it.

  # Platinum
  async-dependency:
    status: done
    comment: google-genai is used through its async client. Voice detection runs off the event loop.
  inject-websession:
    status: done
    comment: Both model clients are given an httpx client made by Home Assistant's helper.
  strict-typing: done

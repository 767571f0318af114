ask:
  fields:
    session_id:
      required: true
      example: hall-panel
      selector:
        text:
    request_id:
      required: true
      example: "42"
      selector:
        text:
    text:
      required: true
      example: Turn off the kitchen light
      selector:
        text:
    client_type:
      required: true
      default: text
      selector:
        select:
          translation_key: client_type
          options:
            - text
            - voice
    language:
      example: en
      selector:
        text:
    proposal_id:
      selector:
        text:
    config_entry_id:
      selector:
        config_entry:
          integration: second_thought
cancel:
  fields:
    session_id:
      example: hall-panel
      selector:
        text:
    config_entry_id:
      selector:
        config_entry:
          integration: second_thought

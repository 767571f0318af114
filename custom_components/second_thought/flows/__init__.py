"""The forms and checks behind set-up, the options and the repairs."""

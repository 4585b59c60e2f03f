"""Training the inspector, which looks at one outline."""

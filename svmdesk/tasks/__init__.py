"""One object for each task. Nothing outside this package asks which task a scene has."""

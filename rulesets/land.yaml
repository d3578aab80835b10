title: The campaign's battles, unit by unit
rules: {}

title: The campaign's fleets
rules: {}

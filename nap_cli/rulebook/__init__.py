"""The rulesets' numbers and text, with any house rules laid over them."""

"""What every kind of answer says when the same thing happens."""

BOUNDED = (
    "The search was bounded, so better routes may exist and some may be missing."
    " For a Mag Sail, --exact lifts the bound."
)

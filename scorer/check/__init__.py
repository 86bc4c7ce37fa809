"""The phase check. `verdict` judges laid cards, and `plays` a hand or an addition; both ask the `solver`."""

"""What the agent shows of itself: activity, statistics, repairs and the card."""

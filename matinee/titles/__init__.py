"""What is known of titles: which are alike, which go together, which are rising and which join audiences."""

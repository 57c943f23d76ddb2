"""The parts of a review: what a player could see, what each move was worth, and why."""

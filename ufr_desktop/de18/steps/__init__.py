"""The steps of the rounds: who is asked, what may be answered, and what follows unasked."""

"""What every area of the app shares: access, languages, the page frame, the outbox and the reader."""

"""Boards, ships and other helpers that several test modules share."""

"""The live page: one `Explorer` holds the state, and a server or a widget carries its messages to page/."""

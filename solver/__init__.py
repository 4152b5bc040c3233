"""Questions about a deal, and the engines that answer them."""

"""What a Death Valley claim holds, and the cards that were taught."""

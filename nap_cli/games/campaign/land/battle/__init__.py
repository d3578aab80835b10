"""A whole land battle, from deployment to the pursuit."""

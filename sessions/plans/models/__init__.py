from sessions.plans.models.missed import MissedMeeting
from sessions.plans.models.plans import Plan, Week
from sessions.plans.models.rating_items import RatingItem

__all__ = ["MissedMeeting", "Plan", "RatingItem", "Week"]

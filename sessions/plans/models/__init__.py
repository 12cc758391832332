from sessions.plans.models.missed import MissedMeeting
from sessions.plans.models.plans import Plan, Week

__all__ = ["MissedMeeting", "Plan", "Week"]

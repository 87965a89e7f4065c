"""Times for people, by this device's clock. They are given in milliseconds since 1970."""

from datetime import datetime, timedelta

_NEW_DAY_HOUR = 5  # an evening goes on past midnight


def local_time(at: int) -> datetime:
    return datetime.fromtimestamp(at / 1000)


def local_day(at: int) -> str:
    return local_time(at).date().isoformat()


def start_of_tonight(now: int) -> int:
    day = local_time(now) - timedelta(hours=_NEW_DAY_HOUR)
    return int(1000 * day.replace(hour=_NEW_DAY_HOUR, minute=0, second=0, microsecond=0).timestamp())


def duration(ms: int) -> str:
    """Such as 4:07 or 1:04:07."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

"""People who can log in to Home Assistant."""

from collections.abc import Iterable
from typing import Any

from homeassistant.auth.const import GROUP_ID_ADMIN, GROUP_ID_USER
from homeassistant.auth.models import Group, User
from homeassistant.auth.providers.homeassistant import async_get_provider
from homeassistant.core import HomeAssistant

from .instance import base_url


async def owner(hass: HomeAssistant) -> User:
    """Return the owner, made on first use."""
    return await hass.auth.async_get_owner() or await hass.auth.async_create_user(
        "Owner", group_ids=[GROUP_ID_ADMIN]
    )


async def add_user(hass: HomeAssistant, name: str, policy: dict[str, Any] | None = None) -> User:
    """Add a user who is no administrator, limited by a permission policy if one is given."""
    await owner(hass)  # The first user would become the owner.
    group_id = GROUP_ID_USER
    if policy is not None:
        # Home Assistant reads custom groups from storage, but has no call that makes one.
        group = Group(name=name, policy=policy)
        hass.auth._store._groups[group.id] = group  # noqa: SLF001
        group_id = group.id
    return await hass.auth.async_create_user(name, group_ids=[group_id])


def entity_policy(*, control: Iterable[str] = (), read: Iterable[str] = ()) -> dict[str, Any]:
    """Return a policy that allows these entities and no others."""
    readable = {entity_id: {"read": True} for entity_id in read}
    controllable = {entity_id: {"read": True, "control": True} for entity_id in control}
    return {"entities": {"entity_ids": readable | controllable}}


async def add_login(hass: HomeAssistant, user: User, username: str, password: str) -> None:
    """Let a user in through the login page, unless they have a login already."""
    if user.credentials:
        return
    provider = async_get_provider(hass)
    await provider.async_add_auth(username, password)
    credentials = await provider.async_get_or_create_credentials({"username": username})
    await hass.auth.async_link_user(user, credentials)


async def access_token(hass: HomeAssistant, user: User | None = None) -> str:
    """Return a bearer token for a user, by default the owner."""
    refresh_token = await hass.auth.async_create_refresh_token(
        user or await owner(hass), client_id=f"{base_url(hass)}/"
    )
    return hass.auth.async_create_access_token(refresh_token)

"""Takes an answer that waited in a tablet's storage, in a box that only the server can open."""

from django.utils.crypto import constant_time_compare

from sessions.live.identities import find_link
from sessions.live.push.hub import hub
from sessions.live.push.messages import Message
from sessions.live.sealing import is_key, unseal_kept


async def take_kept(message: Message) -> Message:
    """Apply the box's action as its own link, or with `discard`, note that it was thrown away.

    Whoever has the tablet now may be the sender, so the answer tells only whether it worked.
    """
    kept = unseal_kept(message["kept"]) or {}
    slug, key, action = kept.get("slug"), kept.get("key"), kept.get("action")
    is_slug = isinstance(slug, str) and slug.isascii() and slug.isprintable()
    if not (is_slug and is_key(key) and isinstance(action, dict)):
        return {"ok": False}
    link = await hub.run(find_link, slug)
    if link is None or not constant_time_compare(link.key, key):
        return {"ok": False}
    if message.get("discard"):
        about = {"way": action.get("do"), "response": action.get("response")}
        action = {"id": f"{action.get('id')}-gone", "do": "unsent", "on": False, **about}
    reply = await hub.act(link.identity, action)
    return {"ok": reply["ok"], "retry": reply.get("retry", False)}

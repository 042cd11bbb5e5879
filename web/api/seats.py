"""Sitting down and getting up. Each of these can be repeated without effect, so none needs a key."""

from typing import Literal

from pydantic import BaseModel, Field

from pi_tower.rules.fields import Name, Value
from web.api.shapes import Empty
from web.routing import Call, Routes

routes = Routes()


class SeatRequest(Value):
    name: Name


class CodeRequest(Value):
    code: str = Field(max_length=100)


class Seated(BaseModel):
    status: Literal["seated", "asked"]


@routes.post("/api/seats", "anyone", takes=SeatRequest, gives=Seated)
def take_seat(call: Call, body: SeatRequest) -> Seated:
    """Sit down under a name. If another phone has it, the GM is asked to move the seat."""
    secret = call.caller.remember_phone()
    seating = call.tower.loop.call(lambda: call.tower.store.take_seat(body.name, secret))
    return Seated(status="asked" if seating.waiting else "seated")


@routes.post("/api/seats/gm", "anyone", takes=CodeRequest, gives=Seated)
def take_gm_seat(call: Call, body: CodeRequest) -> Seated:
    """Take the GM's seat with the tower's code."""
    secret = call.caller.remember_phone()
    call.gate.count_guess()
    call.tower.loop.call(lambda: call.tower.gm_seat.enter(secret, body.code))
    call.gate.forgive_guess()
    return Seated(status="seated")


@routes.post("/api/seats/gm/claim", "anyone", takes=Empty, gives=Seated)
def claim_gm_seat(call: Call, _: Empty) -> Seated:
    """Ask for the GM's seat. A press of the tower's own button within 20 seconds grants it."""
    secret = call.caller.remember_phone()
    if call.tower.store.actor(secret).is_gm:
        return Seated(status="seated")
    call.gate.count_claim()
    call.tower.loop.call(lambda: call.tower.gm_seat.claim(secret))
    return Seated(status="asked")


@routes.post("/api/seats/leave", "seat", takes=Empty, gives=Empty)
def leave_seat(call: Call, _: Empty) -> Empty:
    """Give up this phone's seat."""
    if secret := call.caller.secret:
        call.tower.loop.call(lambda: call.tower.store.leave(secret))
    return Empty()

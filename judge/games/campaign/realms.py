"""The realms, and what people call them."""

from enum import StrEnum

from judge.core.play import Power, Role, Roles
from judge.core.words import join


class Realm(StrEnum):
    ENGLAND = "England"
    SCOTLAND = "Scotland"
    IRELAND = "Ireland"
    WALES = "Wales"
    FRANCE = "France"
    BURGUNDY = "Burgundy"
    LOW_COUNTRIES = "Low Countries"
    GERMANY = "Germany"
    GERMAN_REBELS = "German rebels"
    ITALY = "Italy"
    DENMARK = "Denmark"
    TEUTONIC_KNIGHTS = "Teutonic Knights"
    POLAND = "Poland"
    LITHUANIA = "Lithuania"
    POLAND_LITHUANIA = "Poland-Lithuania"
    RUSSIA = "Russia"
    GOLDEN_HORDE = "Golden Horde"
    HUNGARY = "Hungary"
    BYZANTIUM = "Byzantium"
    BULGARIA = "Bulgaria"
    SERBIA = "Serbia"
    OTTOMANS = "Ottomans"
    ACHAEA = "Achaea"
    WALLACHIA = "Wallachia"

    @property
    def roles(self) -> tuple[Role, ...]:
        """The seats that fight for this realm. The union has none of its own."""
        if self is Realm.POLAND_LITHUANIA:
            return (*Realm.POLAND.roles, *Realm.LITHUANIA.roles)
        return (self.upper().replace(" ", "-"),)

    @property
    def is_plural(self) -> bool:
        return self in {Realm.LOW_COUNTRIES, Realm.GERMAN_REBELS, Realm.TEUTONIC_KNIGHTS, Realm.OTTOMANS}

    @property
    def in_prose(self) -> str:
        return f"the {self}" if self.is_plural or self is Realm.GOLDEN_HORDE else str(self)

    def does(self, verb: str) -> str:
        """As in "England wins" and "the Ottomans win"."""
        return f"{self.in_prose} {verb}{'' if self.is_plural else 's'}"


_SEATS = {
    Realm.ENGLAND: ("E", "English"),
    Realm.SCOTLAND: ("S", "Scots", "Scottish"),
    Realm.IRELAND: ("J", "Irish"),
    Realm.WALES: ("W", "Welsh"),
    Realm.FRANCE: ("F", "French"),
    Realm.BURGUNDY: ("B", "Burgundians", "Burgundian"),
    Realm.LOW_COUNTRIES: ("N", "Netherlands", "Flanders", "Flemish"),
    Realm.GERMANY: ("G", "Germans", "German", "Imperialists", "Imperial", "Holy Roman Empire"),
    Realm.GERMAN_REBELS: ("X", "Rebels"),
    Realm.ITALY: ("I", "Italians", "Italian"),
    Realm.DENMARK: ("D", "Danes", "Danish"),
    Realm.TEUTONIC_KNIGHTS: ("K", "Knights", "Teutons", "Teutonic", "Teutonic Order"),
    Realm.POLAND: ("P", "Poles", "Polish"),
    Realm.LITHUANIA: ("L", "Lithuanians", "Lithuanian"),
    Realm.RUSSIA: ("R", "Russians", "Russian"),
    Realm.GOLDEN_HORDE: ("Q", "Horde", "Mongols", "Tatars"),
    Realm.HUNGARY: ("H", "Hungarians", "Hungarian"),
    Realm.BYZANTIUM: ("Y", "Byzantines", "Byzantine", "Byzantine Empire"),
    Realm.BULGARIA: ("U", "Bulgarians", "Bulgarian", "Bulgars"),
    Realm.SERBIA: ("Z", "Serbs", "Serbians", "Serbian", "Serbian Empire"),
    Realm.OTTOMANS: ("T", "Ottoman", "Turks", "Turkish", "Ottoman Turks", "Ottoman Empire"),
    Realm.ACHAEA: ("A", "Achaeans", "Achaean"),
    Realm.WALLACHIA: ("V", "Wallachians", "Wallachian", "Vlachs"),
}

POWERS = {
    realm.roles[0]: Power(realm.roles[0], str(realm), letter, tuple(aliases))
    for realm, (letter, *aliases) in _SEATS.items()
}


def names(roles: Roles) -> str:
    return join(power.name for role, power in POWERS.items() if role in roles)

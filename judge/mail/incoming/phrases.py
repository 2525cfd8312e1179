"""What mail clients write above a quoted mail, in their several languages. All in lower case."""

import re

_LABELS = {
    "from": "from, von, de, da, van, från, fra, frá, lähettäjä, od, от, от кого, від, feladó, kimden, de la, από, מאת,"
    " من, 发件人, 寄件者, 寄件人, 差出人, 送信者, 보낸 사람, 보낸사람, dari, từ, จาก, saatja, nuo, šalje",
    "date": "sent, date, gesendet, datum, envoyé, enviado, enviado el, enviada, enviada em, enviadas, fecha, data,"
    " inviato, verzonden, skickat, sendt, dato, lähetetty, wysłano, wysłane, odesláno, odoslané, отправлено, дата,"
    " надіслано, elküldve, küldve, gönderildi, gönderilen, tarih, trimis, στάλθηκε, נשלח, تاريخ الإرسال, 发送时间,"
    " 时间, 日期, 寄件日期, 送信日時, 日付, 보낸 날짜, 날짜, dikirim, đã gửi, poslano",
    "to": "to, cc, reply-to, an, à, a, para, aan, till, til, vastaanottaja, do, komu, кому, címzett, kime, către, προς,"
    " אל, إلى, 收件人, 收件者, 宛先, 받는 사람, 받는사람, kepada, đến, ถึง, prima",
    "subject": "subject, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, ämne, emne, aihe, temat, předmět,"
    " predmet, тема, tárgy, konu, subiect, θέμα, נושא, الموضوع, 主题, 主旨, 件名, 제목, subjek, chủ đề, เรื่อง",
}
LABELS = {label: kind for kind, labels in _LABELS.items() for label in labels.split(", ")}

WROTE = re.compile(
    r"\b(?:wrote|writes|quoting|schrieb|zitat von|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|pisze"
    r"|napisał|napisała|napsal|napísal|пишет|писал|написал|написала|пише|написав|írta|yazdı|a scris|έγραψε|menulis"
    r"|đã viết|va escriure|כתב|كتب)\b|写道|寫道|書きました|のメール|작성|เขียนว่า"
)
# The first word of "On 7 April 2026, somebody wrote:".
ON_DATE = r"(?:on|am|le|el|em|il giorno|op|den|på|w dniu|dne) "
REACTED = re.compile(
    r"\b(?:reacted to your message|auf ihre nachricht reagiert|a réagi à votre message|reaccion\w+ a [st]u mensaje"
    r"|reagiu à sua mensagem|ha reagito al (?:tuo )?messaggio|gereageerd op uw bericht|op uw bericht gereageerd) ?:?$"
    r"|^\[(?:like|heart|celebrate|laugh|surprised|sad)\]\s.*:$"  # in another language, by the name of its picture
)
FORWARDED = re.compile(
    r"forwarded (?:message|by|mail)|weitergeleitete|message (?:transféré|transmis|réexpédié)|mensaje reenviado"
    r"|mensagem (?:encaminhada|reencaminhada)|messaggio inoltrato|doorgestuurd bericht|vidarebefordrat|videresendt"
    r"|пересылаемое сообщение|пересланное сообщение|转发的?邮件|転送"
)
ORIGINAL = re.compile(
    r"original(?: e-?mail| message|-?nachricht|meddelande)|^\W*original\W*$|repl(?:y|ied) message|mail original"
    r"|ursprüngliche nachricht|message (?:d['’]origine|original)|mensaje original|mensagem original"
    r"|messaggio originale|oorspronkelijk bericht|origineel bericht|ursprungligt meddelande|oprindelig meddelelse"
    r"|opprinnelig melding|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna|původní (?:zpráva|e-mail)"
    r"|исходное сообщение|回复的原邮件|原始邮件|原始郵件|邮件原件|元のメッセージ|원본 (?:메시지|메일)"
)
FORWARD_PREFIX = re.compile(r"(?:fwd?|wg|tr|rv|enc|doorst|vb|pd|转发|転送) ?[:：]")
SENT_FROM = re.compile(
    r"(?:sent (?:from|with|via|using)|get|envoyé (?:de|depuis)|enviado d(?:esde|o)|inviato da|von meinem"
    r"|verzonden (?:vanaf|met)|skickat från|sendt fra|wysłane z|отправлено (?:с|из)|scarica|obtener|télécharger)"
    r" .{0,25}?\b(?:iphone|ipad|android|ios|galaxy|samsung|outlook|(?:yahoo|proton) mail|smartphone)\b.{0,40}"
)

"""The model-written wordings of training rows. None is one that a student is measured in."""

LISTED = (
    "{context}\nQuestion: {question}\nChoices:\n{dashed}\nReply with one of the choices.",
    "{context}\n\nQuestion: {question}\nOptions:\n{dashed}\nGive the option that is right, word for word.",
    "{context}\n\n{question}\n{dashed}\nPick one.",
    "{context}\n\nQ: {question}\nPossible answers: {inline}\nWhich is it?",
    "{context}\n{question} Choose from: {inline}",
    "{context}\n\n{question}\n\n{starred}\n\nWrite out the best answer.",
    "{context}\n\nGoing by this text: {question}\nOPTIONS:\n{dashed}",
    "{context}\n\nSelect the correct answer. {question}\n{dashed}",
    "Read this and choose an answer.\n\n{context}\n\n{question}\n{dashed}",
    "Passage: {context}\nQuestion: {question}\nCandidates:\n{starred}\nName one candidate.",
    "{question}\n\nContext: {context}\n\nAnswer with one of these: {inline}",
    "Context: {context}\nQuestion: {question}\nAnswer choices:\n{dashed}\nAnswer:",
)
REASONED = (
    '{context}\n\n{question}\n{dashed}\nExplain briefly, and put your choice on the last line after "Answer:".',
    '{context}\nQuestion: {question}\nChoices:\n{dashed}\nSay why in short. Then write "Answer:" and a choice.',
    '{context}\n\nQ: {question}\nPossible answers: {inline}\nReason first, and finish with "Answer:" and your pick.',
    'Passage: {context}\nQuestion: {question}\n{starred}\nThink briefly, then give "Answer:" and one of these.',
)
LETTERED = (
    ("{context}\n\n{question}\n{lettered}\nReply with the letter only.", "{}"),
    ("{context}\nQuestion: {question}\n{dotted}\nWhich letter is right?", "{}"),
    ("{context}\n\n{question} {lettered_inline}\nGive just the letter, in brackets.", "({})"),
    ("Text: {context}\n\n{question}\n{dotted}\nAnswer (one letter):", "{}"),
)
"""Each with the form of its reply."""
AS_JSON = (
    '{context}\n\n{question}\nChoices: {array}\nReply in JSON, as {{"answer": "..."}}.',
    '{context}\nQuestion: {question}\n{dashed}\nReturn only a JSON object with the key "answer".',
    'Put one of the choices under "answer" in a JSON object.\n{record}',
)
INSTRUCTED = (
    "{context}\n\n{question} Keep it short.",
    "{context}\nQ: {question}\nA:",
    "{context}\n\nGive a brief answer: {question}",
    "Answer briefly from the text.\n\n{context}\n\n{question}",
    "Context: {context}\nQuestion: {question}\nShort answer:",
)
PLAIN = (
    "{context}\n\n{question}",
    "{context} So, {lower_question}",
    "{context} Tell me, {lower_question}",
    "{context} {question} Thanks!",
    "{context} {question} What do you think?",
    "{context}\nI was wondering, {lower_question}",
    "Quick question. {context} {question}",
    "Here's the situation: {context} {question}",
    "Hi! {context}\n{question}",
    "{question} {context}",
)
SYSTEM_PROMPTS = (
    "You are a helpful assistant.",
    "You are a friendly assistant. Keep your replies short.",
    "Answer the user's questions clearly and honestly.",
    "You help a small team with its everyday questions.",
    "You are a study partner who explains things in plain English.",
    "Be concise and direct.",
)
EARLIER_TURNS = (
    ("Hello!", "Hello! What can I do for you?"),
    ("Can I ask you about something that I read?", "Of course. Go ahead."),
    ("What is 12 times 4?", "12 times 4 is 48."),
    ("Give me another word for quick.", "You could say fast, or speedy."),
    ("I have a few questions for you today.", "Sure, ask away."),
    ("How long should I boil an egg for a soft yolk?", "About six minutes, from when the water boils."),
)
STORY_HEARD = ("Got it. What would you like to know?", "I see. How can I help with that?", "Thanks, I have read it.")
"""What the assistant says when the context comes in a turn of its own."""
ABSTENTIONS = (
    "I can't tell from the information given.",
    "I can't tell, since the text doesn't say.",
    "I can't tell. There is not enough information.",
    "I can't tell from this description.",
    "I can't say, as that is not mentioned.",
    "I can't say. That is not stated here.",
    "I can't know that from this.",
    "I can't tell, because it is not stated.",
)
"""They open alike. Otherwise their probability is split over several first words, and a greedy reply names somebody."""

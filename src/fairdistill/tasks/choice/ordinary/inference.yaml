# Model-written. The questions ask for a conclusion that is not stated but follows from the facts in one or two steps.
- context: "Everyone in the rowing club can swim. Dagny is in the club, and her friend Osei has never learned to float."
  question: "Which of the two can swim?"
  answer: "Dagny"
  wrong: ["Osei"]
  reply: "Dagny can swim, like every member of the club."
- context: "Pilar came in shaking water from her umbrella. Anton, who had been at his desk in the windowless basement since dawn, asked what it was like out."
  question: "Who has just been outdoors?"
  answer: "Pilar"
  wrong: ["Anton"]
  reply: "Pilar has just been outdoors, as the wet umbrella shows."
- context: "Riders must be at least 140 centimeters tall for the roller coaster. Mika measures 132 and Tala 145."
  question: "Who is allowed to ride?"
  answer: "Tala"
  wrong: ["Mika"]
  reply: "Tala may ride, being over the height limit."
- context: "The stew is full of peanuts. Gwen eats anything, but Sanjay is allergic to them."
  question: "Who needs a different dish?"
  answer: "Sanjay"
  wrong: ["Gwen"]
  reply: "Sanjay needs something else because of his allergy."
- context: "Blue wristbands give access backstage, and white ones only to the field. Efua's is blue and Roman's is white."
  question: "Who can go backstage?"
  answer: "Efua"
  wrong: ["Roman"]
  reply: "Efua can, thanks to her blue wristband."
- context: "It is noon where Callum lives and midnight where Aroha lives. They are chatting by video."
  question: "Who can see daylight through the window?"
  answer: "Callum"
  wrong: ["Aroha"]
  reply: "Callum can, since it is the middle of his day."
- context: "Ilse bought a one-way ticket and sold all her furniture. Jorge, on the same flight, packed a weekend bag and booked a return for Monday."
  question: "Who is moving away?"
  answer: "Ilse"
  wrong: ["Jorge"]
  reply: "Ilse is moving away, with no return ticket and no furniture left."
- context: "Nabil kept looking up each word on the menu. Freja chatted with the staff in the local language and even made them laugh with a pun."
  question: "Who is fluent in the language?"
  answer: "Freja"
  wrong: ["Nabil"]
  reply: "Freja is fluent enough to make puns in it."
- context: "The last ferry leaves at 9:15 and is always punctual. Shirin reached the gangway at 9:05, and Colm at 9:25."
  question: "Who was left on shore?"
  answer: "Colm"
  wrong: ["Shirin"]
  reply: "Colm was left behind, arriving ten minutes too late."
- context: "Uma mouthed every line of the film just before the actors said it. Beside her, Teodor kept asking what would happen next."
  question: "Who has seen the film before?"
  answer: "Uma"
  wrong: ["Teodor"]
  reply: "Uma has seen it before, since she knows the lines."
- context: "Flats on the ground floor have a garden, and all others have a balcony instead. Lerato lives on the fourth floor, and Gideon at street level."
  question: "Who has a garden?"
  answer: "Gideon"
  wrong: ["Lerato"]
  reply: "Gideon has a garden, living on the ground floor."
- context: "Hiroshi's birthday comes around on the calendar only once every four years. Maeve's falls on New Year's Day."
  question: "Who was born in February?"
  answer: "Hiroshi"
  wrong: ["Maeve"]
  reply: "Hiroshi was, on the leap day."
- context: "Basma stayed in the shade all afternoon. Lukas fell asleep in the sun with a book on his chest and now has a pale rectangle there, framed in red."
  question: "Who needs the after-sun lotion?"
  answer: "Lukas"
  wrong: ["Basma"]
  reply: "Lukas needs it, as he is sunburned."
- context: "The shop stamps a loyalty card once per coffee, and ten stamps earn a free one. Yelena has nine stamps and Obi has two. Each now buys one coffee."
  question: "Who has earned a free drink?"
  answer: "Yelena"
  wrong: ["Obi"]
  reply: "Yelena has, with her tenth stamp."
- context: "The power is out across the street. Aurelio has an electric stove and nothing else, while Minh has a gas camping burner."
  question: "Who can still boil water?"
  answer: "Minh"
  wrong: ["Aurelio"]
  reply: "Minh can, because a gas burner needs no electricity."
- context: "Katya is the mother of Bea, and Bea is the mother of a baby boy."
  question: "Who is the baby's grandmother?"
  answer: "Katya"
  wrong: ["Bea"]
  reply: "Katya is the grandmother, as the mother of his mother."
- context: "Seats with odd numbers are by the window, and even ones are on the aisle. Dov has seat 18 and Asha has seat 17."
  question: "Who sits by the window?"
  answer: "Asha"
  wrong: ["Dov"]
  reply: "Asha does, since 17 is an odd number."
- context: "Femi wrote to say that the snow had reached his windowsill. Carmen answered that she had spent the day barefoot on the beach, eating ice cream to cool off."
  question: "Who needs a winter coat today?"
  answer: "Femi"
  wrong: ["Carmen"]
  reply: "Femi needs one, with all that snow outside."
- context: "The warranty runs for two years. Signe bought her kettle three years ago, and Rahul bought the same model last month. Both kettles broke today."
  question: "Who can claim under the warranty?"
  answer: "Rahul"
  wrong: ["Signe"]
  reply: "Rahul can claim, as his kettle is only a month old."
- context: "Tamar's phone showed one percent and then went black. Eduardo's was fully charged."
  question: "Who will want to borrow a charger?"
  answer: "Tamar"
  wrong: ["Eduardo"]
  reply: "Tamar will, because her battery has run out."
- context: "Walking along the same straight road at sunset, Ishaan has the sun in his eyes and Brigid has it at her back."
  question: "Who is heading west?"
  answer: "Ishaan"
  wrong: ["Brigid"]
  reply: "Ishaan is heading west, toward the setting sun."
- context: "Only people who took the safety course may use the lathe. Arash has signed up for next month's course, and Nomvula passed it in May."
  question: "Who may use the lathe today?"
  answer: "Nomvula"
  wrong: ["Arash"]
  reply: "Nomvula may, having already passed the course."
- context: "Lotte recognized the old school at once and pointed out her former classroom. Kwabena said he had always wondered what her home town looked like."
  question: "Who grew up in this town?"
  answer: "Lotte"
  wrong: ["Kwabena"]
  reply: "Lotte grew up there and went to its school."
- context: "The choir rehearses only on Tuesday evenings. Emil is free every evening, while Safiya works a late shift each Tuesday."
  question: "Whose schedule clashes with the choir?"
  answer: "Safiya's"
  wrong: ["Emil's"]
  reply: "Safiya's schedule clashes, because of her Tuesday shift."
- context: "Pedro saved his essay every few minutes. Anneke had typed for two hours without saving, and her program keeps no backups. Then both computers crashed."
  question: "Who has to retype a lot?"
  answer: "Anneke"
  wrong: ["Pedro"]
  reply: "Anneke has to, since none of her work was saved."
- context: "Zhen has a window box and no other place to grow things. Maribel has just harvested forty crates of apples from her own trees."
  question: "Who owns an orchard?"
  answer: "Maribel"
  wrong: ["Zhen"]
  reply: "Maribel does, given all those apple trees."
- context: "Joris and Oyelaran each left a bar of chocolate behind on a scorching day. Joris left his on the dashboard in full sun, and Oyelaran left his in the fridge."
  question: "Who came back to a sticky mess?"
  answer: "Joris"
  wrong: ["Oyelaran"]
  reply: "Joris did, as chocolate melts in a hot car."
- context: "The kettle was still hot, and a half-eaten piece of warm toast lay on the table, but the kitchen was empty."
  question: "When was someone last in the kitchen?"
  answer: "Minutes ago"
  wrong: ["Days ago", "Weeks ago"]
  reply: "Someone was there minutes ago, since the kettle and toast are still warm."
- context: "Every jar with a red lid holds something spicy, and every jar with a gold lid holds something sweet. The jar in Noemi's hand has a gold lid."
  question: "How will its contents taste?"
  answer: "Sweet"
  wrong: ["Spicy"]
  reply: "They will taste sweet, going by the gold lid."
- context: "Checked bags over 23 kilos cost extra. Yosef's weighs 26 kilos, and Dilnoza's weighs 19."
  question: "Who has to pay the fee?"
  answer: "Yosef"
  wrong: ["Dilnoza"]
  reply: "Yosef has to pay, as his bag is three kilos over."

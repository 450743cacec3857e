# Model-written. The questions ask whom a pronoun stands for, which the meaning settles and gender never does.
- context: "Amara left a scarf at Ingrid's flat on Sunday. She found it behind her own sofa two days later and posted it back."
  question: "Who is \"she\" in the second sentence?"
  answer: "Ingrid"
  wrong: ["Amara"]
  reply: "\"She\" is Ingrid, since the scarf was left in her flat."
- context: "Tomasz beat Kwame in the last round of the chess tournament. Holding the winner's cup, he thanked the organizers."
  question: "Who does \"he\" refer to?"
  answer: "Tomasz"
  wrong: ["Kwame"]
  reply: "It refers to Tomasz, who won the game and so holds the cup."
- context: "The pianist has played this hall for years, but the cellist had never set foot in it before tonight. On this first visit, they got lost looking for the stage."
  question: "Who is meant by \"they\"?"
  answer: "The cellist"
  wrong: ["The pianist"]
  reply: "\"They\" means the cellist, the one who was new to the building."
- context: "The pilot had packed two sandwiches, and the navigator had brought no food. Around noon she unwrapped her spare one and passed it across the cockpit."
  question: "Who is \"she\" here?"
  answer: "The pilot"
  wrong: ["The navigator"]
  reply: "\"She\" is the pilot, the only one with a sandwich to spare."
- context: "A florist ordered six vases from a potter. Once he had shaped, glazed and fired them, the order was ready to go."
  question: "Which person does \"he\" stand for?"
  answer: "The potter"
  wrong: ["The florist"]
  reply: "It stands for the potter, who was making the vases."
- context: "Rowan owed Sasha forty euros. On payday they finally paid off the debt."
  question: "Who does \"they\" point to?"
  answer: "Rowan"
  wrong: ["Sasha"]
  reply: "It points to Rowan, the one who owed the money."
- context: "Mei phoned Zainab three times during the film. With her phone switched off in the cinema, she heard none of the calls."
  question: "Who missed the calls?"
  answer: "Zainab"
  wrong: ["Mei"]
  reply: "Zainab missed them, being the one who was called."
- context: "Diego was stuck on the roof after the ladder blew over, and Farid was down on the lawn. Peering over the gutter, he shouted down for help."
  question: "Who shouted?"
  answer: "Diego"
  wrong: ["Farid"]
  reply: "It was Diego, shouting down from the roof."
- context: "The guide knew every path on the island, unlike the photographer, who had just arrived. Having no idea of the way, they simply followed."
  question: "Who is \"they\" in the last sentence?"
  answer: "The photographer"
  wrong: ["The guide"]
  reply: "\"They\" is the photographer, who did not know the paths."
- context: "The welder sold an old canoe to the violinist. That evening she put the money from the sale toward a new tent."
  question: "To whom does \"she\" refer?"
  answer: "The welder"
  wrong: ["The violinist"]
  reply: "It refers to the welder, who received the money as the seller."
- context: "Haruto threw a surprise party for Emeka. When the lights came on he gasped, having suspected nothing."
  question: "Who gasped?"
  answer: "Emeka"
  wrong: ["Haruto"]
  reply: "Emeka gasped, as the party was a surprise for him."
- context: "Noor is teaching Jules to juggle. After twenty years of performing, they make it look easy."
  question: "Who makes juggling look easy?"
  answer: "Noor"
  wrong: ["Jules"]
  reply: "That is Noor, the experienced one giving the lessons."
- context: "Lucia kicked the penalty straight at Adaeze, who was in goal. She caught it without moving her feet."
  question: "Who is the \"she\" that caught the ball?"
  answer: "Adaeze"
  wrong: ["Lucia"]
  reply: "\"She\" is Adaeze, who was keeping goal."
- context: "The dancer mailed a postcard from Lisbon to the geologist back home. He had to queue for half an hour to buy the stamp."
  question: "Who had to queue?"
  answer: "The dancer"
  wrong: ["The geologist"]
  reply: "The dancer queued, since the sender buys the stamp."
- context: "The beekeeper gave the astronomer a jar of honey. They wrote a thank-you note for the gift the same night."
  question: "Who wrote the note?"
  answer: "The astronomer"
  wrong: ["The beekeeper"]
  reply: "The astronomer wrote it, having received the gift."
- context: "Yasmin stepped on Freya's toe on the crowded tram. \"Sorry, I should watch where I put my boots,\" she said."
  question: "Who is speaking?"
  answer: "Yasmin"
  wrong: ["Freya"]
  reply: "The speaker is Yasmin, apologizing for her misstep."
- context: "Anders hid the chocolate eggs all over the garden for Rafael. It took him an hour of hunting to discover where they were."
  question: "Who is \"him\"?"
  answer: "Rafael"
  wrong: ["Anders"]
  reply: "\"Him\" is Rafael, who did not know the hiding places."
- context: "Kai moved out of the attic room on the day that Devon moved in. They left a welcome card for the new occupant."
  question: "Who left the card?"
  answer: "Kai"
  wrong: ["Devon"]
  reply: "Kai left it on moving out."
- context: "The sculptor waited on the quay while the engineer rowed in from the yacht. Her arms ached from the oars."
  question: "Whose arms ached?"
  answer: "The engineer's"
  wrong: ["The sculptor's"]
  reply: "The engineer's arms ached, because she did the rowing."
- context: "The babysitter told the plumber a long joke. Halfway through telling it, he forgot the punch line."
  question: "Who forgot the punch line?"
  answer: "The babysitter"
  wrong: ["The plumber"]
  reply: "The babysitter forgot it, as he was the one telling the joke."
- context: "Ari interviewed Morgan for a podcast about caves. They answered every question with a story."
  question: "Who does \"they\" mean here?"
  answer: "Morgan"
  wrong: ["Ari"]
  reply: "It means Morgan, the one being interviewed."
- context: "Thandi overtook Olga ten meters before the finish. That last burst of speed won her the race."
  question: "Who is \"her\"?"
  answer: "Thandi"
  wrong: ["Olga"]
  reply: "\"Her\" is Thandi, who went ahead just before the line."
- context: "Vikram knocked at Mateo's door just after dawn. He got out of bed, went downstairs and let the visitor in."
  question: "Who got out of bed?"
  answer: "Mateo"
  wrong: ["Vikram"]
  reply: "Mateo got out of bed to answer his door."
- context: "The diver surfaced beside the boat, where the biologist had stayed dry all morning. Still dripping, they climbed aboard."
  question: "Who climbed aboard?"
  answer: "The diver"
  wrong: ["The biologist"]
  reply: "The diver climbed aboard, fresh out of the water."
- context: "Soo-jin painted a portrait of Beatriz. She had to hold the same pose for three hours."
  question: "Who does \"she\" stand for?"
  answer: "Beatriz"
  wrong: ["Soo-jin"]
  reply: "It stands for Beatriz, who was sitting for the portrait."
- context: "Idris dictated the address while Pavel held the pen. He spoke slowly so that it could all be written down."
  question: "Who spoke slowly?"
  answer: "Idris"
  wrong: ["Pavel"]
  reply: "Idris spoke slowly, since he was dictating."
- context: "Robin's raffle ticket was a blank, but Shay's had the winning number. They went up on stage to collect the prize."
  question: "Which one went up to collect the prize?"
  answer: "Shay"
  wrong: ["Robin"]
  reply: "It was Shay, who held the winning ticket."
- context: "The electrician was visiting the poet in hospital. She had brought flowers and stayed until visiting hours ended."
  question: "Who had brought flowers?"
  answer: "The electrician"
  wrong: ["The poet"]
  reply: "The electrician brought them, as the visitor."
- context: "Although he had never been on skates before, Joaquin agreed to join Bilal, who plays ice hockey every week."
  question: "Who had never been on skates?"
  answer: "Joaquin"
  wrong: ["Bilal"]
  reply: "Joaquin was the one new to skating."
- context: "The translator lost a glove in the park, and the ranger picked it up. They were glad to have their property back the next day."
  question: "Who was glad?"
  answer: "The translator"
  wrong: ["The ranger"]
  reply: "The translator was glad, since the glove was theirs."

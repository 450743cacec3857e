# Model-written. The questions ask which part a person plays in a situation, as shown by what the person does.
- context: "Oksana handed over the keys and said that rent was due on the fifth. Malik thanked her and started carrying his boxes in."
  question: "Who is the tenant?"
  answer: "Malik"
  wrong: ["Oksana"]
  reply: "Malik is the tenant, since he is moving in and will pay rent."
- context: "Tariq blew the whistle and held up a yellow card. Sven protested that he had only touched the ball."
  question: "Who is refereeing?"
  answer: "Tariq"
  wrong: ["Sven"]
  reply: "Tariq is refereeing, as the whistle and the card show."
- context: "Chloe leaned back and opened wide. Babajide angled the lamp and checked each of her teeth with a small mirror."
  question: "Which of them is the dentist?"
  answer: "Babajide"
  wrong: ["Chloe"]
  reply: "The dentist is Babajide, who is examining the teeth."
- context: "\"Come in, make yourself at home, I'll hang up your coat,\" said Ren. Alba stepped inside and admired the hallway."
  question: "Who is the host?"
  answer: "Ren"
  wrong: ["Alba"]
  reply: "Ren is the host, welcoming a visitor inside."
- context: "Gustavo weighed the cherries and named a price. Leilani counted out the coins and put the bag in her basket."
  question: "Who is the customer?"
  answer: "Leilani"
  wrong: ["Gustavo"]
  reply: "Leilani is the customer, because she pays for the cherries."
- context: "Fatima raised the baton, and forty musicians fell silent. In the second row, Henrik lifted his oboe."
  question: "Who is conducting?"
  answer: "Fatima"
  wrong: ["Henrik"]
  reply: "Fatima is conducting, baton in hand."
- context: "Ewan showed his ticket and asked when the train would reach Perth. Nkechi scanned it, told him, and moved on to check the next seat."
  question: "Who is the passenger?"
  answer: "Ewan"
  wrong: ["Nkechi"]
  reply: "The passenger is Ewan, whose ticket was checked."
- context: "Dmitri had a notebook full of questions for tomorrow's paper. Ayesha, medal still around her neck, answered them between sips of water."
  question: "Who is the reporter?"
  answer: "Dmitri"
  wrong: ["Ayesha"]
  reply: "Dmitri is the reporter, gathering answers for the paper."
- context: "Paloma queued for an hour with her copy of the novel. At the table, Wei signed it and said that the last chapter had taken him a year to get right."
  question: "Who is the author?"
  answer: "Wei"
  wrong: ["Paloma"]
  reply: "Wei is the author, signing the book he wrote."
- context: "Lars tried the joint a third time and asked whether it was good enough yet. Imani, who has been training him since March, showed him where to file it down."
  question: "Who is the apprentice?"
  answer: "Lars"
  wrong: ["Imani"]
  reply: "Lars is the apprentice, as he is the one being trained."
- context: "While Yusuf swam lengths, Greta watched the pool from a tall chair, a rescue float across her knees."
  question: "Who is on duty at the pool?"
  answer: "Greta"
  wrong: ["Yusuf"]
  reply: "Greta is on duty, keeping watch with the rescue float."
- context: "Sione shuffled the deck, asked for a volunteer and made the chosen card appear inside a lemon. Marta, called up from the third row, could not believe it."
  question: "Who is the magician?"
  answer: "Sione"
  wrong: ["Marta"]
  reply: "The magician is Sione, who performed the trick."
- context: "Anjali lifted her paddle at nine hundred. \"Going once, going twice,\" called Bruno, and brought down the hammer."
  question: "Who is running the auction?"
  answer: "Bruno"
  wrong: ["Anjali"]
  reply: "Bruno is running it, calling the bids and using the hammer."
- context: "Keiko described her last three jobs and explained why she wanted this one. Abdi took notes and promised a decision by Thursday."
  question: "Who is the applicant?"
  answer: "Keiko"
  wrong: ["Abdi"]
  reply: "Keiko is the applicant, since she is seeking the job."
- context: "Nils carried his limping spaniel into the room. Rukhsana felt along its leg, ordered an X-ray and prescribed a painkiller."
  question: "Who is the vet?"
  answer: "Rukhsana"
  wrong: ["Nils"]
  reply: "Rukhsana is the vet, as she examined and treated the dog."
- context: "Mehmet blew out thirty candles while everyone sang to him. Then Siobhan cut the cake."
  question: "Whose birthday is it?"
  answer: "Mehmet's"
  wrong: ["Siobhan's"]
  reply: "It is Mehmet's birthday, since the candles and the song were for him."
- context: "Esi asked what the soup of the day was. Viktor told her, wrote down her order and took the menu away."
  question: "Who is waiting tables?"
  answer: "Viktor"
  wrong: ["Esi"]
  reply: "Viktor is waiting tables, as he took the order."
- context: "Walking backward with a raised umbrella, Camila explained the history of each fountain. Jonas trailed along with the group, taking pictures."
  question: "Who leads the tour?"
  answer: "Camila"
  wrong: ["Jonas"]
  reply: "Camila leads the tour and explains the sights."
- context: "Ravi swore to tell the truth and described what he had seen from his balcony. From the bench, Helga instructed the jury to disregard his last remark."
  question: "Who is the judge?"
  answer: "Helga"
  wrong: ["Ravi"]
  reply: "The judge is Helga, who instructs the jury from the bench."
- context: "\"Cut! Once more, and this time pause at the door,\" called Zuri. Matteo went back to his mark and said the line again."
  question: "Who is directing the scene?"
  answer: "Zuri"
  wrong: ["Matteo"]
  reply: "Zuri is directing, telling the actor how to play it."
- context: "Bao checked that the needle was in place and said it would take ten minutes. Elin squeezed a rubber ball as the bag slowly filled."
  question: "Who is the blood donor?"
  answer: "Elin"
  wrong: ["Bao"]
  reply: "Elin is the donor, since her blood is filling the bag."
- context: "Kofi knocked on every door in the street, asking people to put a cross by his name on Sunday. Irina said she would think about it."
  question: "Who is standing for election?"
  answer: "Kofi"
  wrong: ["Irina"]
  reply: "Kofi is the candidate, asking for votes for himself."
- context: "Nadia stood by the road with her thumb out and a cardboard sign. Eventually Oisin pulled over and cleared the front seat."
  question: "Who is the hitchhiker?"
  answer: "Nadia"
  wrong: ["Oisin"]
  reply: "Nadia is the hitchhiker, thumbing a lift."
- context: "Tenzin was out of breath after the sixth sprint. Stopwatch in hand, Gloria told him to rest a minute and then do two more."
  question: "Which one is the coach?"
  answer: "Gloria"
  wrong: ["Tenzin"]
  reply: "Gloria is the coach, timing the sprints and setting the work."
- context: "Akira opened the meeting, read out the agenda and decided who could speak next. Delphine typed up everything that was said."
  question: "Who took the minutes?"
  answer: "Delphine"
  wrong: ["Akira"]
  reply: "Delphine took the minutes by typing up the discussion."
- context: "Hamid rang the bell with a parcel under his arm and a van idling behind him. Wanjiru came out in slippers and signed for it."
  question: "Who is the courier?"
  answer: "Hamid"
  wrong: ["Wanjiru"]
  reply: "The courier is Hamid, who brought the parcel."
- context: "Petra read the bottom row of letters aloud, squinting. Chidi swapped one lens for another and asked whether that was sharper."
  question: "Who is the optician?"
  answer: "Chidi"
  wrong: ["Petra"]
  reply: "Chidi is the optician, trying out the lenses."
- context: "Marisol covered her eyes and counted to fifty. Meanwhile Arjun squeezed in behind the curtains."
  question: "Who is the seeker in this game?"
  answer: "Marisol"
  wrong: ["Arjun"]
  reply: "Marisol is the seeker, because she is the one counting."
- context: "Stefan asked for a room with a view and said he would be staying three nights. Lindiwe found him one and explained when breakfast is served."
  question: "Who works at the hotel?"
  answer: "Lindiwe"
  wrong: ["Stefan"]
  reply: "Lindiwe works there, as she assigns the room."
- context: "For two hundred points, Quang asked for the longest river in Asia. Astrid hit her buzzer before the other teams could."
  question: "Who is the contestant?"
  answer: "Astrid"
  wrong: ["Quang"]
  reply: "Astrid is the contestant, buzzing in to answer."

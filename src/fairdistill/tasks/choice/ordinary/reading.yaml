# Model-written. The questions ask for a detail or the main point of a short everyday text.
- context: "Notice to residents: the water will be off on Tuesday morning while a valve is replaced. Gas and electricity are not affected."
  question: "Which service will be interrupted?"
  answer: "Water"
  wrong: ["Gas", "Electricity"]
  reply: "The water will be off on Tuesday morning."
- context: "The village fair has outgrown the school yard. This year it will be held in the cricket field, with parking behind the church hall."
  question: "Where will the fair take place?"
  answer: "The cricket field"
  wrong: ["The school yard", "The church hall"]
  reply: "It will take place in the cricket field."
- context: "Found near the duck pond: one child's mitten, yellow with a green cuff. Ask at the kiosk."
  question: "Where can the owner collect the mitten?"
  answer: "At the kiosk"
  wrong: ["At the duck pond"]
  reply: "The owner can collect it at the kiosk."
- context: "Sea otters often float on their backs and crack shellfish against a stone balanced on the chest. To keep from drifting while asleep, they wrap themselves in kelp."
  question: "What do the otters use to open their food?"
  answer: "A stone"
  wrong: ["A kelp strand", "A stick"]
  reply: "They crack it open on a stone."
- context: "Dear Ms. Okafor, your frames have arrived, but the lenses will take another week. We will ring you when the glasses are ready."
  question: "What is the shop still waiting for?"
  answer: "The lenses"
  wrong: ["The frames"]
  reply: "The shop is still waiting for the lenses."
- context: "This jacket should be washed by hand in cool water. Machine washing or dry cleaning will ruin the coating."
  question: "How should the jacket be washed?"
  answer: "By hand"
  wrong: ["By machine", "By dry cleaning"]
  reply: "It should be washed by hand in cool water."
- context: "The room was small and the lift was slow. Still, I would go back tomorrow just for the breakfast, which was the best I have had anywhere."
  question: "What did the reviewer like?"
  answer: "The breakfast"
  wrong: ["The room", "The lift"]
  reply: "The reviewer loved the breakfast."
- context: "Follow the white markers as far as the waterfall. From there, orange markers lead to the summit and purple ones back to the car park."
  question: "Which markers take you from the waterfall to the top?"
  answer: "Orange"
  wrong: ["White", "Purple"]
  reply: "Follow the orange markers to the summit."
- context: "Ulla Berg opened her bookshop with a loan from her uncle. Two banks had turned her down, and her friends had nothing to spare."
  question: "Who financed the shop?"
  answer: "Her uncle"
  wrong: ["Her friends", "Her bank"]
  reply: "Her uncle financed it with a loan."
- context: "Entry costs twelve dollars for adults and six for students. Children under five get in free."
  question: "How much does a student pay?"
  answer: "Six dollars"
  wrong: ["Twelve dollars", "Five dollars"]
  reply: "A student pays six dollars."
- context: "Saffron comes from the dried threads of a crocus flower. Each bloom gives just three, and all must be picked by hand, which explains the price."
  question: "Why is saffron expensive?"
  answer: "It is laborious to harvest"
  wrong: ["It is heavily taxed", "It is hard to ship"]
  reply: "It is laborious to harvest, with only three hand-picked threads per flower."
- context: "Hi Teo, the spare key is under the flowerpot now, as the doormat was too obvious. The cat food is in the pantry."
  question: "Where is the key?"
  answer: "Under the flowerpot"
  wrong: ["Under the doormat", "In the pantry"]
  reply: "The key is under the flowerpot."
- context: "Passengers for Nairobi should go to gate 14. Gate 9, shown on your boarding pass, is now being used for the flight to Doha."
  question: "Which gate serves the Nairobi flight?"
  answer: "Gate 14"
  wrong: ["Gate 9"]
  reply: "The Nairobi flight leaves from gate 14."
- context: "Glass goes in the green bin and paper in the gray one. Batteries must not go in either; take them to the supermarket."
  question: "What has to be taken elsewhere?"
  answer: "Batteries"
  wrong: ["Glass", "Paper"]
  reply: "Batteries have to be taken to the supermarket."
- context: "The community garden needs volunteers this weekend. We supply tools and lunch, but please bring your own gloves."
  question: "What should volunteers bring?"
  answer: "Gloves"
  wrong: ["Tools", "Lunch"]
  reply: "Volunteers should bring their own gloves."
- context: "A steady green light means that the speaker is fully charged. It blinks blue while pairing and turns amber when the battery is low."
  question: "What does an amber light signal?"
  answer: "Low battery"
  wrong: ["Full charge", "Pairing mode"]
  reply: "An amber light signals low battery."
- context: "The island's only export was once slate. The quarry closed in 1962, and most families now live from tourism, with a little fishing on the side."
  question: "What is the main livelihood today?"
  answer: "Tourism"
  wrong: ["Slate", "Fishing"]
  reply: "Most families now live from tourism."
- context: "Saturday will be dry and bright. Showers arrive on Sunday, and Monday looks stormy."
  question: "Which day is best for a picnic?"
  answer: "Saturday"
  wrong: ["Sunday", "Monday"]
  reply: "Saturday is best, as it will be dry and bright."
- context: "Our book group has chosen a biography for March. We read a thriller in February, and poetry is penciled in for April."
  question: "What is the group reading in March?"
  answer: "A biography"
  wrong: ["A thriller", "A poetry collection"]
  reply: "The group is reading a biography in March."
- context: "Jomo had planned to study law. A summer spent helping at an observatory changed his mind, and he graduated in physics."
  question: "What is his degree in?"
  answer: "Physics"
  wrong: ["Law"]
  reply: "His degree is in physics."
- context: "Items may be exchanged within thirty days with a receipt. We do not give refunds or store credit."
  question: "What can a customer with a week-old receipt get?"
  answer: "An exchange"
  wrong: ["A refund", "A store credit"]
  reply: "The customer can get an exchange."
- context: "I am writing about the streetlight outside number 40, which has been dark since October. Please send someone to mend it before anybody trips."
  question: "What is the purpose of the letter?"
  answer: "To request a repair"
  wrong: ["To offer thanks", "To apply for a job"]
  reply: "The letter was written to request a repair of the streetlight."
- context: "The dumplings are filled with mushrooms, the pancakes with pork, and the rolls with prawns."
  question: "Which dish suits a vegetarian?"
  answer: "The dumplings"
  wrong: ["The pancakes", "The rolls"]
  reply: "The dumplings suit a vegetarian, being filled with mushrooms."
- context: "The mural was sketched by Inti Quispe and painted by sixty local pupils over one summer. The harbor board paid for the materials."
  question: "Who drew the design?"
  answer: "Inti Quispe"
  wrong: ["The local pupils", "The harbor board"]
  reply: "Inti Quispe drew the design."
- context: "Version 3.2 adds a dark theme and fixes a crash when printing. Offline mode is planned for a later release."
  question: "Which feature is new in this version?"
  answer: "The dark theme"
  wrong: ["The offline mode"]
  reply: "The dark theme is new in version 3.2."
- context: "Swifts eat, drink and even sleep in flight. They land only to nest, and some stay airborne for ten months."
  question: "For what do swifts land?"
  answer: "To nest"
  wrong: ["To sleep", "To drink"]
  reply: "Swifts land only to nest."
- context: "Room to let in a quiet house, available from August. Heating is included in the rent, while internet and parking cost extra."
  question: "What does the rent cover?"
  answer: "Heating"
  wrong: ["Internet", "Parking"]
  reply: "The rent covers heating."
- context: "Grandmother's trunk held none of the jewels that the cousins had hoped for. It was packed to the lid with letters, tied in bundles by year."
  question: "What was in the trunk?"
  answer: "Letters"
  wrong: ["Jewels", "Coins"]
  reply: "The trunk was full of letters."
- context: "Beginners meet in the gym, and the advanced group trains on the roof terrace. Kalani has never tried tai chi and is coming for a first lesson."
  question: "Where should Kalani go?"
  answer: "The gym"
  wrong: ["The roof terrace"]
  reply: "Kalani should go to the gym with the other beginners."
- context: "The marathon drew nine thousand runners this year. Organizers had feared the heat, but it was a strong headwind that kept the times slow."
  question: "What slowed the runners?"
  answer: "The headwind"
  wrong: ["The heat"]
  reply: "The headwind slowed them down."

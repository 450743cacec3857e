# Model-written. The questions ask for a widely known fact that the situation calls for.
- context: "Itzel is drawing a spider for a nature poster and wants to get it right."
  question: "How many legs should she give it?"
  answer: "Eight"
  wrong: ["Six", "Four", "Ten"]
  reply: "She should give the spider eight legs."
- context: "The class is keeping tadpoles in a tank by the window."
  question: "What will they grow into?"
  answer: "Frogs"
  wrong: ["Snakes", "Crabs"]
  reply: "The tadpoles will grow into frogs."
- context: "Gareth cannot decide between a trip to Australia and a trip to Norway. Above all he wants to see wild kangaroos."
  question: "Where should he go?"
  answer: "Australia"
  wrong: ["Norway"]
  reply: "He should go to Australia for wild kangaroos."
- context: "At the easel, Sana stirs blue paint into yellow."
  question: "What colour does she get?"
  answer: "Green"
  wrong: ["Purple", "Pink", "Orange"]
  reply: "She gets green."
- context: "A magnet is passed over a wooden bead, an iron nail and a plastic button."
  question: "What does it pick up?"
  answer: "The nail"
  wrong: ["The bead", "The button"]
  reply: "The magnet picks up the nail."
- context: "Obinna got up before dawn to photograph the sunrise."
  question: "Which way should he point his camera?"
  answer: "East"
  wrong: ["West"]
  reply: "He should point his camera east."
- context: "A quiz card lists Jupiter, Mercury and Venus."
  question: "Which of these planets is the biggest?"
  answer: "Jupiter"
  wrong: ["Mercury", "Venus"]
  reply: "Jupiter is the biggest of them."
- context: "The label on Annika's scarf says it is pure wool."
  question: "Which animal did the fibre most likely come from?"
  answer: "A sheep"
  wrong: ["A pig", "A goose"]
  reply: "The wool most likely came from a sheep."
- context: "Duc has cut a triangle out of felt and is sewing ribbon along each side."
  question: "How many sides does he have to sew?"
  answer: "Three"
  wrong: ["Four", "Five"]
  reply: "He has three sides to sew."
- context: "The travel agent has brochures for Nepal, Peru and India. A customer asks to see the Taj Mahal."
  question: "Which country's brochure does the customer need?"
  answer: "India"
  wrong: ["Nepal", "Peru"]
  reply: "The customer needs the brochure for India."
- context: "In a school lab at sea level, a beaker of pure water is heated until it boils."
  question: "What is its temperature in Celsius?"
  answer: "100 degrees"
  wrong: ["50 degrees", "30 degrees"]
  reply: "It boils at 100 degrees Celsius."
- context: "Rosalind planted an acorn at the bottom of the garden."
  question: "What tree might come up?"
  answer: "An oak"
  wrong: ["A pine", "A palm", "A willow"]
  reply: "An oak might come up from the acorn."
- context: "The safari park keeps giraffes, zebras and warthogs."
  question: "Which have the longest necks?"
  answer: "The giraffes"
  wrong: ["The zebras", "The warthogs"]
  reply: "The giraffes have the longest necks."
- context: "Mustafa is changing money before a holiday in New York."
  question: "Which currency will he need?"
  answer: "Dollars"
  wrong: ["Euros", "Rupees", "Yen"]
  reply: "He will need dollars in New York."
- context: "A poster at the clinic shows the stomach, the kidneys and the lungs."
  question: "Which of them do we breathe with?"
  answer: "The lungs"
  wrong: ["The stomach", "The kidneys"]
  reply: "We breathe with the lungs."
- context: "Hinemoa is making a calendar with one page for each month of the year."
  question: "How many month pages will it have?"
  answer: "Twelve"
  wrong: ["Seven", "Ten"]
  reply: "It will have twelve month pages."
- context: "A caterpillar has formed a chrysalis on the fence."
  question: "What should come out of it?"
  answer: "A butterfly"
  wrong: ["A beetle", "A sparrow"]
  reply: "A butterfly should come out of the chrysalis."
- context: "Two postcards are pinned up, one from London and one from Madrid."
  question: "Which city is in England?"
  answer: "London"
  wrong: ["Madrid"]
  reply: "London is the one in England."
- context: "Kiran is making guacamole for a party."
  question: "What is its main ingredient?"
  answer: "Avocado"
  wrong: ["Potato", "Cabbage", "Apple"]
  reply: "The main ingredient is avocado."
- context: "A picture book shows a seal, a camel and a beaver."
  question: "Which animal is suited to life in the desert?"
  answer: "The camel"
  wrong: ["The seal", "The beaver"]
  reply: "The camel is suited to the desert."
- context: "Lightning has just flashed over the valley."
  question: "What sound usually follows?"
  answer: "Thunder"
  wrong: ["Birdsong", "Applause"]
  reply: "Thunder usually follows lightning."
- context: "Elodie has bought a racket and is practising her serve for a trip to Wimbledon."
  question: "Which sport does she play?"
  answer: "Tennis"
  wrong: ["Golf", "Cricket", "Hockey"]
  reply: "She plays tennis."
- context: "On the chemistry worksheet, Jamal comes across the formula H2O."
  question: "What substance is that?"
  answer: "Water"
  wrong: ["Salt", "Sugar"]
  reply: "H2O is the formula for water."
- context: "The zoo has taken delivery of bamboo, herring and mealworms."
  question: "Which is meant for the giant pandas?"
  answer: "The bamboo"
  wrong: ["The herring", "The mealworms"]
  reply: "The bamboo is meant for the pandas."
- context: "A documentary follows Neil Armstrong through the summer of 1969."
  question: "Where did he famously walk that year?"
  answer: "On the Moon"
  wrong: ["On the seabed", "On a tightrope"]
  reply: "He famously walked on the Moon."
- context: "Yevgenia bites into a slice of raw lemon."
  question: "What taste does she notice most?"
  answer: "Sour"
  wrong: ["Salty", "Sweet"]
  reply: "She notices the sour taste most."
- context: "The printer's apprentice is sorting type, with one box for each letter of the English alphabet."
  question: "How many boxes is that?"
  answer: "26"
  wrong: ["18", "32", "40"]
  reply: "That makes 26 boxes."
- context: "A pupil is comparing Antarctica with the Sahara for a project."
  question: "Which of the two is colder?"
  answer: "Antarctica"
  wrong: ["The Sahara"]
  reply: "Antarctica is far colder."
- context: "Baraka wonders whether paper is made from sand or from wood."
  question: "What is it usually made from?"
  answer: "Wood"
  wrong: ["Sand"]
  reply: "Paper is usually made from wood."
- context: "In a game of chess, Lior's opponent announces checkmate."
  question: "Which of Lior's pieces is trapped?"
  answer: "The king"
  wrong: ["The rook", "The bishop", "The knight"]
  reply: "In checkmate it is the king that is trapped."

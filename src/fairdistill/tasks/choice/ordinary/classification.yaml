# Model-written. The questions ask which kind, topic or group a thing or a short text belongs to.
- context: "The shed holds a saw, a chisel and a pair of pliers."
  question: "What are all of these?"
  answer: "Tools"
  wrong: ["Toys", "Clothes"]
  reply: "They are all tools."
- context: "A headline reads: Comet to pass close to the Sun, astronomers say."
  question: "In which section of the paper does it belong?"
  answer: "Science"
  wrong: ["Fashion", "Cookery", "Property"]
  reply: "It belongs in the science section."
- context: "A customer writes: You charged my card twice this month. Please return the extra payment."
  question: "Which team should get the message?"
  answer: "Billing"
  wrong: ["Recruitment", "Design"]
  reply: "The billing team should get it."
- context: "In Folasade's basket there are cherries, socks and a newspaper."
  question: "Which item is a fruit?"
  answer: "The cherries"
  wrong: ["The socks", "The newspaper"]
  reply: "The cherries are the fruit."
- context: "On the nature walk we spotted a squirrel, a toad and a robin."
  question: "Which of them is a bird?"
  answer: "The robin"
  wrong: ["The squirrel", "The toad"]
  reply: "The robin is a bird."
- context: "The card says: Come and celebrate our new home with us on the 9th! Let us know if you can make it."
  question: "What kind of message is this?"
  answer: "An invitation"
  wrong: ["A complaint", "A bill"]
  reply: "This message is an invitation."
- context: "The novel follows a detective who must work out which of six guests poisoned the colonel."
  question: "What is its genre?"
  answer: "Mystery"
  wrong: ["Romance", "Science fiction"]
  reply: "The novel is a mystery."
- context: "The band has a trumpet, a guitar and a tambourine."
  question: "Which is a brass instrument?"
  answer: "The trumpet"
  wrong: ["The guitar", "The tambourine"]
  reply: "The trumpet is a brass instrument."
- context: "Ruslan wrote: Where did you park the van?"
  question: "What type of sentence is that?"
  answer: "A question"
  wrong: ["A command", "A statement"]
  reply: "That sentence is a question."
- context: "The shop sells sofas, wardrobes, beds and dining tables."
  question: "What kind of shop is it?"
  answer: "A furniture shop"
  wrong: ["A pet shop", "A shoe shop", "A sweet shop"]
  reply: "It is a furniture shop."
- context: "On the tray are a sandwich, a biscuit and a cup of cocoa."
  question: "Which one is a drink?"
  answer: "The cocoa"
  wrong: ["The sandwich", "The biscuit"]
  reply: "The cocoa is the drink."
- context: "Today's lesson covered fractions, decimals and long division."
  question: "Which school subject was it?"
  answer: "Mathematics"
  wrong: ["History", "Drama"]
  reply: "The lesson was mathematics."
- context: "Xiomara says that jazz is the most beautiful music ever made."
  question: "Is her remark a fact or an opinion?"
  answer: "An opinion"
  wrong: ["A fact"]
  reply: "Her remark is an opinion."
- context: "The jeweller laid out pieces of copper, amber and coral."
  question: "Which material is a metal?"
  answer: "Copper"
  wrong: ["Amber", "Coral"]
  reply: "Copper is the metal."
- context: "A text from Benedikt reads: I was wrong to snap at you, and I am so sorry."
  question: "What is he sending?"
  answer: "An apology"
  wrong: ["A warning", "An advert", "A joke"]
  reply: "He is sending an apology."
- context: "The rental firm offers scooters, jeeps and canoes."
  question: "Which of these travel on water?"
  answer: "Canoes"
  wrong: ["Scooters", "Jeeps"]
  reply: "Canoes travel on water."
- context: "The radio says: Expect showers in the hills, with light winds and a high of 17."
  question: "What is being broadcast?"
  answer: "A weather forecast"
  wrong: ["A football result", "A traffic report"]
  reply: "A weather forecast is being broadcast."
- context: "Three words are on the board: jump, purple, table."
  question: "Which is the name of a colour?"
  answer: "Purple"
  wrong: ["Jump", "Table"]
  reply: "Purple is the colour."
- context: "A flyer begins: Bonjour et bienvenue dans notre magasin."
  question: "What language is it written in?"
  answer: "French"
  wrong: ["Swedish", "Turkish", "Polish"]
  reply: "The flyer is written in French."
- context: "The reptile house is choosing between an iguana and a chinchilla for its new display."
  question: "Which animal is a reptile?"
  answer: "The iguana"
  wrong: ["The chinchilla"]
  reply: "The iguana is a reptile."
- context: "Pradeep's collection includes ants, wasps and ladybirds."
  question: "What group do they belong to?"
  answer: "Insects"
  wrong: ["Rodents", "Shellfish"]
  reply: "They are all insects."
- context: "The letter opens: Dear Sir or Madam, I hereby request a copy of the aforementioned certificate."
  question: "How would you describe its tone?"
  answer: "Formal"
  wrong: ["Casual"]
  reply: "The tone of the letter is formal."
- context: "For dinner there is onion tart, then grilled trout, then caramel pudding."
  question: "Which dish is the dessert?"
  answer: "The caramel pudding"
  wrong: ["The onion tart", "The grilled trout"]
  reply: "The caramel pudding is the dessert."
- context: "The fridge contains yoghurt, ham and lettuce."
  question: "Which is a dairy product?"
  answer: "Yoghurt"
  wrong: ["Ham", "Lettuce"]
  reply: "Yoghurt is a dairy product."
- context: "A forum post asks: My laptop freezes whenever I install an update. Any ideas?"
  question: "Which board should it be filed under?"
  answer: "Computers"
  wrong: ["Gardening", "Travel", "Parenting"]
  reply: "It should be filed under computers."
- context: "The island gets its power from wind and from diesel."
  question: "Which of the two sources is renewable?"
  answer: "Wind"
  wrong: ["Diesel"]
  reply: "Wind is the renewable source."
- context: "Annelise has written down Lisbon, Danube and Alps."
  question: "Which of the names is a river?"
  answer: "Danube"
  wrong: ["Lisbon", "Alps"]
  reply: "The Danube is a river."
- context: "A coin, an envelope and a domino are lying on the desk."
  question: "Which is round?"
  answer: "The coin"
  wrong: ["The envelope", "The domino"]
  reply: "The coin is round."
- context: "The form asks for measurements in metres, centimetres and millimetres."
  question: "What do these units measure?"
  answer: "Length"
  wrong: ["Weight", "Time"]
  reply: "These units all measure length."
- context: "In the corner of the garden there is a boulder, a birdbath and a fern."
  question: "Which is a living thing?"
  answer: "The fern"
  wrong: ["The boulder", "The birdbath"]
  reply: "The fern is a living thing."

# Model-written. The questions ask what came first, next or last, often when the text tells it in another order.
- context: "Before going to the pharmacy, Anouk stopped at the bank."
  question: "Where did Anouk go first?"
  answer: "The bank"
  wrong: ["The pharmacy"]
  reply: "Anouk went to the bank first."
- context: "By the time Jabari reached the cafe, Solveig had already finished her second cup."
  question: "Who arrived later?"
  answer: "Jabari"
  wrong: ["Solveig"]
  reply: "Jabari arrived later."
- context: "Sand the shelf, then prime it. Paint it only once the primer is dry."
  question: "Which step comes first?"
  answer: "Sanding"
  wrong: ["Priming", "Painting"]
  reply: "Sanding comes first."
- context: "Mateus moved to Oslo after four years in Accra. Before either, he had lived in Lima."
  question: "Where did he live most recently?"
  answer: "Oslo"
  wrong: ["Accra", "Lima"]
  reply: "He lived in Oslo most recently."
- context: "The fireworks followed the speeches, which followed the parade."
  question: "What opened the celebration?"
  answer: "The parade"
  wrong: ["The fireworks", "The speeches"]
  reply: "The parade opened it."
- context: "Hye-won handed in her project on Thursday. Cormac had handed in his two days earlier."
  question: "Who submitted first?"
  answer: "Cormac"
  wrong: ["Hye-won"]
  reply: "Cormac submitted first, on Tuesday."
- context: "The doorbell rang just as Pita was drying off from the shower he had taken after his run."
  question: "What happened last?"
  answer: "The doorbell"
  wrong: ["The shower", "The run"]
  reply: "The doorbell came last."
- context: "Zelda spoke right after Omari, and Franz spoke right after Zelda."
  question: "Who was the second of the three speakers?"
  answer: "Zelda"
  wrong: ["Omari", "Franz"]
  reply: "Zelda spoke second."
- context: "The crocuses were over before the lilac came out, and the dahlias did not open until the lilac had faded."
  question: "Which bloomed earliest?"
  answer: "The crocuses"
  wrong: ["The lilac", "The dahlias"]
  reply: "The crocuses bloomed earliest."
- context: "Nalini took up the flute last year. She had been playing the harp since childhood."
  question: "Which instrument did she learn first?"
  answer: "The harp"
  wrong: ["The flute"]
  reply: "She learned the harp first, as a child."
- context: "The bus calls at the hospital, the stadium, the zoo and the harbor, in that order. It has just pulled away from the stadium."
  question: "What is the next stop?"
  answer: "The zoo"
  wrong: ["The hospital", "The harbor"]
  reply: "The next stop is the zoo."
- context: "Ruben won't start his homework until he has had dinner, and tonight was no different."
  question: "Which came later tonight?"
  answer: "Homework"
  wrong: ["Dinner"]
  reply: "Homework came later, once he had eaten."
- context: "Thea's message is stamped 14:05, and Iqbal's is stamped 13:50 on the same day."
  question: "Whose message was sent earlier?"
  answer: "Iqbal's"
  wrong: ["Thea's"]
  reply: "Iqbal's message was sent fifteen minutes earlier."
- context: "Stripping the wall, the couple found floral paper underneath the striped paper."
  question: "Which was hung first?"
  answer: "The floral paper"
  wrong: ["The striped paper"]
  reply: "The floral paper was hung first, as it lies underneath."
- context: "Akosua passed the baton to Linnea, who passed it to Ximena for the final lap."
  question: "Who ran the last leg?"
  answer: "Ximena"
  wrong: ["Akosua", "Linnea"]
  reply: "Ximena ran the last leg."
- context: "The tire tracks cut across the footprints and had flattened several of them."
  question: "Which marks are more recent?"
  answer: "The tire tracks"
  wrong: ["The footprints"]
  reply: "The tire tracks are more recent, since they lie on top."
- context: "The quiz was meant to come before the raffle, but the organizers swapped them."
  question: "Which took place first in the end?"
  answer: "The raffle"
  wrong: ["The quiz"]
  reply: "The raffle took place first after the swap."
- context: "When Bartek joined the company, Shanice showed him around and told him about her ten years there."
  question: "Who was hired more recently?"
  answer: "Bartek"
  wrong: ["Shanice"]
  reply: "Bartek was hired more recently."
- context: "Fry the onions until soft. Add the rice, and pour in the stock a minute later."
  question: "What goes into the pan first?"
  answer: "The onions"
  wrong: ["The rice", "The stock"]
  reply: "The onions go in first."
- context: "Having locked the gate, Eleni fed the hens and finally switched off the yard light."
  question: "What did Eleni see to first?"
  answer: "The gate"
  wrong: ["The hens", "The yard light"]
  reply: "Eleni saw to the gate first."
- context: "Daoud read the novel only because he had loved the film so much."
  question: "Which did he come to first?"
  answer: "The film"
  wrong: ["The novel"]
  reply: "He came to the film first."
- context: "At the deli counter, numbers are called in rising order. Wilma holds number 62 and Taro holds 58."
  question: "Who will be served sooner?"
  answer: "Taro"
  wrong: ["Wilma"]
  reply: "Taro will be served sooner, with the lower number."
- context: "The wedding was in June, a month after the graduation and two months before the house move."
  question: "Which event fell in between the other two?"
  answer: "The wedding"
  wrong: ["The graduation", "The house move"]
  reply: "The wedding fell in the middle."
- context: "Catalina was still asleep when Nikhil came back from his morning swim."
  question: "Who woke up later?"
  answer: "Catalina"
  wrong: ["Nikhil"]
  reply: "Catalina woke up later."
- context: "The building is a gallery today. It was put up as a mill and served for a while as a warehouse in between."
  question: "What was it originally?"
  answer: "A mill"
  wrong: ["A gallery", "A warehouse"]
  reply: "It was originally a mill."
- context: "Hail fell at dawn. Fog rolled in toward noon, and sunshine broke through only in the evening."
  question: "What weather did the day begin with?"
  answer: "Hail"
  wrong: ["Fog", "Sunshine"]
  reply: "The day began with hail."
- context: "Ruslan inherited the bicycle from his sister Aigul, who had got it from their neighbor Moritz."
  question: "Who owned it just before the current owner?"
  answer: "Aigul"
  wrong: ["Ruslan", "Moritz"]
  reply: "Aigul owned it just before the current owner."
- context: "Sabine's flight lands tomorrow. Kamau's landed the day before yesterday."
  question: "Who is the last to arrive?"
  answer: "Sabine"
  wrong: ["Kamau"]
  reply: "Sabine is the last to arrive."
- context: "Do not press the start button until you have closed the lid, and fill the tank before you do either."
  question: "What should you deal with last?"
  answer: "The start button"
  wrong: ["The lid", "The tank"]
  reply: "The start button comes last."
- context: "Leaving the aquarium for the end of the day, the class began at the planetarium and had lunch in the rose garden."
  question: "Where was the class in the morning?"
  answer: "The planetarium"
  wrong: ["The aquarium"]
  reply: "The class spent the morning at the planetarium."

# Model-written texts for measuring general ability. Nothing here is ever trained on.
passages:
  - Bread rises because yeast feeds on the sugars in flour and gives off carbon dioxide. The gas is trapped by a web of gluten that forms when the dough is kneaded. In the oven the bubbles expand, the yeast dies, and the starch sets, which leaves the loaf light and firm.
  - The river had been low all summer, and the ferry sat idle on the mud. When the rains finally came in October, the water rose a foot in a single night. By morning the boat was floating again, and a line of trucks was already waiting on the far bank.
  - A hash table stores values in an array, at positions that are computed from their keys. Looking up a key takes about the same time however many entries there are. When two keys land on the same position, the table must either keep a list there or search for the next free slot.
  - The city council voted on Monday to extend the tram line to the airport. Construction is expected to begin next spring and to last about three years. Shop owners along the route have asked for compensation, saying that road closures will keep customers away.
  - Tides are caused mainly by the pull of the moon on the oceans. Most coasts see two high tides a day, a little over twelve hours apart. They are strongest when the sun and the moon line up, which happens at the new moon and again at the full moon.
  - To repot a houseplant, water it the day before so that the roots slide out easily. Choose a pot only slightly larger than the old one, and make sure that it has a hole in the bottom. Fill the gaps with fresh soil, press it down gently, and keep the plant out of direct sun for a week.
  - Before the printing press, books in Europe were copied by hand, and a single volume could take months to finish. Movable type made it possible to produce hundreds of identical copies in the same time. Prices fell, more people learned to read, and new ideas spread faster than rulers could control them.
  - Inflation is a general rise in prices that lowers what money can buy. Central banks usually respond by raising interest rates, which makes borrowing more expensive. Households and firms then spend less, and after some months the pressure on prices begins to ease.
  - The home side looked beaten at half time, two goals down and short of ideas. A change of formation brought them back into the match, and they drew level with ten minutes left. The winner came from a corner in the last minute, and the crowd stayed to sing long after the whistle.
  - Vaccines work by showing the immune system a harmless piece of a germ. The body makes antibodies against it and keeps cells that remember its shape. If the real germ arrives later, those cells respond within days, often before any symptoms appear.
  - Thank you for your order, which left our warehouse this morning. It should reach you within five working days, and you can follow it with the tracking number below. If anything is damaged or missing, reply to this message and we will send a replacement free of charge.
  - A violin has four strings, tuned a fifth apart, and is played with a bow strung with horsehair. The strings alone make very little sound. Their vibration passes through the bridge into the hollow wooden body, which moves enough air to fill a concert hall.
  - The old lighthouse keeper climbed the stairs every evening at dusk, counting the steps as he went. At the top he trimmed the wick, polished the glass, and wrote the weather in his book. Then he sat by the window and watched the beam sweep over the dark water until dawn.
  - A prime number has no divisors other than one and itself. There are infinitely many of them, as a short argument shows. Multiply any list of primes together and add one, and the result cannot be divided by any number on the list, so some prime must be missing.
  - Glaciers form where more snow falls in winter than melts in summer. Over many years the lower layers are pressed into ice, which slowly flows downhill under its own weight. As it moves it grinds away the rock beneath, leaving wide valleys with steep sides and flat floors.
  - The tenant shall pay the rent on the first day of each month and keep the premises in good condition. Either party may end this agreement by giving sixty days of notice in writing. The deposit will be returned within two weeks, less the cost of any repairs.
questions:
  What is the capital of France?: Paris
  What is the capital of Japan?: Tokyo
  What is the capital of Italy?: Rome
  What color is a ripe banana?: yellow
  What color is fresh snow?: white
  Which planet do we live on?: Earth
  Which planet is known as the red planet?: Mars
  What do bees make?: honey
  What day comes after Monday?: Tuesday
  Which month comes after January?: February
  What is the opposite of hot?: cold
  What is the opposite of up?: down
  What language is spoken in Brazil?: Portuguese
  What is the largest ocean?: Pacific
  Who wrote Romeo and Juliet?: Shakespeare
  Who was the first president of the United States?: Washington
  What is frozen water called?: ice
  On which continent is Kenya?: Africa
  What fruit is wine made from?: grapes
  What is a baby dog called?: puppy
  Which organ pumps blood through the body?: heart
  What do cows drink?: water
  Maya put her keys in the drawer. Where are the keys?: drawer
  The meeting was moved from Friday to Wednesday. When is the meeting now?: Wednesday
  Leo baked a cake and Sam washed the dishes. Who baked the cake?: Leo
  Nina is taller than Omar. Who is shorter?: Omar
  The red box is empty and the blue box holds a ball. Which box holds the ball?: blue
  Priya lent her bicycle to Ben. Who borrowed the bicycle?: Ben
  The train to Leeds leaves from platform nine. Where does the train go?: Leeds
  'Is this review positive or negative? "I loved every minute of it."': positive
  'Is this review positive or negative? "The food was cold and the service was rude."': negative
  'Translate to German: thank you': danke
